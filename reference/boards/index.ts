// Nim and games on graphs

// Games that need search

// Games on one or two numbers
export { emptyAndDivide } from './empty-and-divide.js';
export { dynamicSubtraction, fibonacciNim } from './quota-game.js';

export {};
