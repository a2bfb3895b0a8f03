import { family } from 'grundy/generators';
import { fibonacciNim } from 'grundy/reference';
import { MAX_STONES } from '../input.js';

export default {
  lost: family([20, 100, 400, 1000, 2000, 3000, 5000], (_random, max) => fibonacciNim.lostPiles(BigInt(max)).slice(-1)),
  uniform: family([80, 900, 5000, MAX_STONES], (random, max) => random.int(max / 2, max)),
};
