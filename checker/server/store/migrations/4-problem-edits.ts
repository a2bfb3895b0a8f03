export const PROBLEM_EDITS = '';
