export { nimSum, winsNim } from './nim.js';
