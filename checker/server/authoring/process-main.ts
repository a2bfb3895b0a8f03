/** The entry point of the process for background work. It is a bundle of its own, so that judging starts no slower. */
import { serveTasks } from '../judging/serve-tasks.js';
import { searchSubmission } from './search-task.js';
import { verifyPrograms, verifyStatements } from './verify-task.js';

const BACKGROUND_TASKS = { verifyStatements, verifyPrograms, searchSubmission };

export type BackgroundTasks = typeof BACKGROUND_TASKS;

serveTasks(BACKGROUND_TASKS);
