import { familiesAround } from 'grundy/generators';
import { LOST } from './_lost.js';

export default familiesAround(LOST);
