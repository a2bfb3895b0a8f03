export const READ_CLARIFICATIONS = '';
