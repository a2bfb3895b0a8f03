export type { Board } from './boards/board.js';
export * as boards from './boards/index.js';
export type { Game, Outcome } from './game.js';
export { Solver } from './solver.js';

// Nim and games on graphs
export * as antiSg from './anti-sg.js';
export * as misereNim from './misere-nim.js';
export * as nim from './nim.js';
export * as spragueGrundy from './sprague-grundy.js';

// Games that need search
export * as chomp from './chomp.js';
export * as sos from './sos.js';
export * as thirtyOne from './thirty-one.js';

// Games on one or two numbers
export * as dynamicSubtraction from './dynamic-subtraction.js';
export * as emptyAndDivide from './empty-and-divide.js';
export * as fibonacciNim from './fibonacci-nim.js';
