import type { AuditContext } from './audit-context.js';
import type { Audit } from './verification.js';

export function auditSubtasks(_context: AuditContext): Promise<Audit | undefined> {
  return Promise.resolve(undefined);
}
