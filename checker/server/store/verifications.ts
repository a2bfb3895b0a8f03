import type { Message } from '../../i18n/message.js';
import type { Database } from './database.js';

/** Statements are audited apart from programs, which takes far longer. */
export type VerifiedPart = 'statements' | 'programs';

export interface Finding {
  readonly severity: 'error' | 'warning';
  readonly message: Message;
}

export interface VerifyResult {
  readonly findings: readonly Finding[];
  /** The right solution that an admin gave answers new inputs, but is wrong on a test. */
  readonly solutionFails?: boolean;
}

export interface StoredVerification extends VerifyResult {
  /** What the part was like when it was audited. */
  readonly version: string;
}

type Row = Record<'problem' | 'part' | 'version' | 'findings', string> & { solutionFails: number };

/** The last result for each part of each problem. All are also kept in memory. */
export class Verifications {
  readonly #all = new Map<string, StoredVerification>();

  constructor(private readonly database: Database) {
    const sql = 'SELECT problem, part, version, findings, solution_fails AS solutionFails FROM verifications';
    for (const { problem, part, version, findings, solutionFails } of database.queryAll<Row>(sql)) {
      const stored = { version, findings: JSON.parse(findings) as Finding[], solutionFails: solutionFails === 1 };
      this.#all.set(`${part} ${problem}`, stored);
    }
  }

  find(problem: string, part: VerifiedPart): StoredVerification | undefined {
    return this.#all.get(`${part} ${problem}`);
  }

  /** Call this when a problem is removed, since another may take its id. */
  forget(problem: string, part: VerifiedPart): void {
    this.#all.delete(`${part} ${problem}`);
  }

  save(problem: string, part: VerifiedPart, stored: StoredVerification): void {
    const { version, findings, solutionFails = false } = stored;
    this.database.run(
      'INSERT OR REPLACE INTO verifications VALUES (:problem, :part, :version, :findings, :solutionFails)',
      { problem, part, version, findings: JSON.stringify(findings), solutionFails: Number(solutionFails) },
    );
    this.#all.set(`${part} ${problem}`, stored);
  }
}
