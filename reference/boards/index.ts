// Nim and games on graphs
export { misereNim, nim } from './nim.js';
export { antiSg, spragueGrundy } from './token-graph.js';

// Games that need search
export { chomp } from './chomp.js';
export { sos } from './sos.js';
export { thirtyOne } from './thirty-one.js';

// Games on one or two numbers
export { emptyAndDivide } from './empty-and-divide.js';
export { dynamicSubtraction, fibonacciNim } from './quota-game.js';
