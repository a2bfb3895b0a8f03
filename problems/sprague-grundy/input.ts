import { tokenGraphs } from 'grundy/generators';

export default tokenGraphs.input;
