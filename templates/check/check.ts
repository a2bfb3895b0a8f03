import type { InputOf, Reader } from 'grundy/generators';
import type input from './input.js';

// Return to accept. The reader itself rejects output that is malformed, missing or left over.
export default function check({ n }: InputOf<typeof input>, output: Reader, answer: Reader): void {
  if (output.keyword('Yes', 'No') === 'Yes') {
    const divisor = output.int('the divisor', 2, n - 1);
    if (n % divisor !== 0) output.reject(`${divisor} does not divide ${n}`);
  } else if (answer.keyword('Yes', 'No') === 'Yes') {
    output.reject(`${answer.int('the divisor', 2, n - 1)} divides ${n}`);
  }
}
