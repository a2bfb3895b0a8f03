import type { Landmarks } from 'grundy/generators';
import { fibonacciNim } from 'grundy/reference';
import { MAX_CASES, MAX_STONES } from '../input.js';

export const LOST: Landmarks = { values: fibonacciNim.lostPiles(MAX_STONES), max: MAX_STONES, maxCases: MAX_CASES };
