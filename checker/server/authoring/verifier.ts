import pLimit from 'p-limit';
import { errorMessage } from '../../base/errors.js';
import { type Message, msg } from '../../i18n/message.js';
import type { VerificationStatus, VerificationSummary } from '../api/index.js';
import { log } from '../base/log.js';
import type { JudgeProcessPool } from '../judging/process-pool.js';
import type { ProblemLibrary } from '../library/library.js';
import { awaitsTimeLimit, hasTests, type ServedProblem } from '../library/served-problem.js';
import type { Database } from '../store/database.js';
import type { BackgroundJob, BackgroundWork, JobSource } from './background.js';
import { listPlainFindings } from './plain-findings.js';
import type { Finding, VerifyResult } from './verify-task.js';

function getCopyKey({ id, hash }: ServedProblem): string {
  return `${id} ${hash}`;
}

function getVersion(served: ServedProblem): string {
  return [getCopyKey(served), served.editsHash, served.timeLimit].join();
}

/**
 * Verifies each upload and each edited problem in the background, and keeps the findings. It also derives the time
 * limits of uploads, which does not wait for an idle machine, because submissions wait for it.
 */
export class Verifier implements JobSource {
  /** By problem, the version that was last verified. */
  readonly #verified: Map<string, string>;
  /** The admin is likeliest to be waiting for this problem, so it goes first. */
  #lastChanged: string | undefined;
  /** What the verification in progress has found so far. */
  #early: { version: string; findings: readonly Finding[] } | undefined;
  /** By `getCopyKey`. A restart tries those that failed again. */
  readonly #derivations = new Map<string, 'running' | 'failed'>();
  /** Measurements that run side by side would disturb each other. */
  readonly #derivationLimit = pLimit(1);

  constructor(
    private readonly database: Database,
    private readonly library: ProblemLibrary,
    private readonly processes: JudgeProcessPool,
    private readonly background: BackgroundWork,
    private readonly hasSandbox: boolean,
  ) {
    const rows = database.queryAll<{ problem: string; version: string }>('SELECT problem, version FROM verifications');
    this.#verified = new Map(rows.map(({ problem, version }) => [problem, version]));
  }

  /** Call this once the library is loaded. */
  start(): void {
    for (const served of this.library.all()) this.#deriveTimeLimit(served);
    this.library.on('changed', (id) => {
      this.#lastChanged = id;
      this.#deriveTimeLimit(this.library.require(id));
      this.background.reconsider();
    });
  }

  /** Verifies a problem anew, wherever it is from, and from now on whenever it changes. */
  request(served: ServedProblem): void {
    const sql = "INSERT INTO verifications VALUES (:id, '', '[]', false) ON CONFLICT DO UPDATE SET version = ''";
    this.database.run(sql, { id: served.id });
    this.#verified.set(served.id, '');
    this.#lastChanged = served.id;
    if (this.#derivations.get(getCopyKey(served)) === 'failed') this.#derivations.delete(getCopyKey(served));
    this.#deriveTimeLimit(served);
    this.background.reconsider();
  }

  /** All that is known so far, errors first. */
  listFindings(served: ServedProblem): Finding[] {
    if (this.#getStatus(served) === 'unverified') return [];
    const findings = [...this.#listLimitFindings(served), ...listPlainFindings(served), ...this.#listAudited(served)];
    return findings.sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  }

  summarize(served: ServedProblem): VerificationSummary {
    const findings = this.listFindings(served);
    const errors = findings.filter(({ severity }) => severity === 'error').length;
    return { status: this.#getStatus(served), errors, warnings: findings.length - errors };
  }

  /** The errors among a problem's findings, which a contest that uses it should warn of. */
  listFaults(id: string): Message[] {
    const served = this.library.byId(id);
    const findings = served ? this.listFindings(served) : [];
    return findings.flatMap(({ severity, message }) => (severity === 'error' ? message : []));
  }

  /** Whether the right solution that an admin gave is known to be wrong. */
  hasWrongSolution(id: string): boolean {
    return this.database.queryNumber('SELECT solution_fails FROM verifications WHERE problem = :id', { id }) === 1;
  }

  findNextJob(): BackgroundJob | undefined {
    const pending = this.library.all().filter((one) => {
      const status = this.#getStatus(one);
      return status !== 'unverified' && status !== 'done' && !this.#isDeriving(one);
    });
    const served = pending.find(({ id }) => id === this.#lastChanged) ?? pending[0];
    if (!served) return undefined;
    const version = getVersion(served);
    const input = {
      location: this.library.getLocation(served.id),
      canRun: this.hasSandbox && hasTests(served.problem),
    };
    const onProgress = (findings: readonly Finding[]): void => {
      this.#early = { version, findings };
      this.background.reconsider();
    };
    return {
      key: version,
      run: async (process, signal) => {
        const result = await process.run('verifyCopy', input, { signal, onProgress });
        // An abort can look like a fault of the problem's programs.
        if (!signal.aborted) this.#save(served, result);
      },
      fail: (reason) => {
        const message = msg('It could not be verified: {reason}', { reason });
        this.#save(served, { findings: [{ severity: 'error', message }], solutionFails: false });
      },
    };
  }

  #getStatus(served: ServedProblem): VerificationStatus {
    const verified = this.#verified.get(served.id);
    if (verified === undefined && served.source !== 'upload' && served.editsHash === null) return 'unverified';
    if (this.#isDeriving(served) || this.background.isRunning(getVersion(served))) return 'verifying';
    return verified === getVersion(served) ? 'done' : 'waiting';
  }

  #isDeriving(served: ServedProblem): boolean {
    return awaitsTimeLimit(served.problem) && this.#derivations.get(getCopyKey(served)) === 'running';
  }

  #listLimitFindings(served: ServedProblem): Finding[] {
    const findings: Finding[] = [];
    if (!this.hasSandbox)
      findings.push({ severity: 'warning', message: msg('The server has no sandbox, so its programs were not run.') });
    if (!awaitsTimeLimit(served.problem) || this.#isDeriving(served)) return findings;
    const message = msg('No time limit could be derived from its solutions. Submissions wait until you set one.');
    return [...findings, { severity: 'error', message }];
  }

  #listAudited(served: ServedProblem): readonly Finding[] {
    const version = getVersion(served);
    const sql = 'SELECT findings FROM verifications WHERE problem = :id AND version = :version';
    const row = this.database.queryOne<{ findings: string }>(sql, { id: served.id, version });
    if (row) return JSON.parse(row.findings) as Finding[];
    return this.#early?.version === version ? this.#early.findings : [];
  }

  #save(served: ServedProblem, { findings, solutionFails }: VerifyResult): void {
    const version = getVersion(served);
    this.database.run('INSERT OR REPLACE INTO verifications VALUES (:id, :version, :findings, :solutionFails)', {
      id: served.id,
      version,
      findings: JSON.stringify(findings),
      solutionFails: Number(solutionFails),
    });
    this.#verified.set(served.id, version);
  }

  #deriveTimeLimit(served: ServedProblem): void {
    const { id, problem } = served;
    const key = getCopyKey(served);
    if (!awaitsTimeLimit(problem) || !hasTests(problem) || this.#derivations.has(key)) return;
    const { path } = this.library.getLocation(id);
    this.#derivations.set(key, 'running');
    void this.#derivationLimit(async () => {
      try {
        const { limits } = await this.processes.runBeside('loadWithTimeLimit', path);
        await this.library.setDerivedTimeLimit(served, limits.timeSeconds);
        this.#derivations.delete(key);
      } catch (error) {
        if (this.processes.isClosed) return;
        log(`the problem ${id} has no time limit: ${errorMessage(error)}`);
        this.#derivations.set(key, 'failed');
      }
      this.background.reconsider();
    });
  }
}
