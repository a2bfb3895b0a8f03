/** The entry point of a judging process. */
import { serveTasks } from './serve-tasks.js';
import { JUDGING_TASKS } from './tasks.js';

serveTasks(JUDGING_TASKS);
