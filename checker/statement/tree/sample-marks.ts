/** The class names of the empty elements that mark where a statement wants its samples. */
export const NEXT_SAMPLE = 'next-sample';
export const REMAINING_SAMPLES = 'remaining-samples';
