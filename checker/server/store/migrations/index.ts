import { INITIAL } from './1-initial.js';
import { PROBLEM_COPIES } from './2-problem-copies.js';
import { HOMEWORK } from './3-homework.js';
import { PROBLEM_EDITS } from './4-problem-edits.js';
import { READ_CLARIFICATIONS } from './5-read-clarifications.js';

/** The schema's migrations. A database's user_version is how many it has applied, so only ever append to this list. */
export const MIGRATIONS: readonly string[] = [INITIAL, PROBLEM_COPIES, HOMEWORK, PROBLEM_EDITS, READ_CLARIFICATIONS];
