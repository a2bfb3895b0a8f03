import pLimit from 'p-limit';
import { errorMessage } from '../../base/errors.js';
import { digest } from '../../cache/cache.js';
import { type Message, msg } from '../../i18n/message.js';
import type { VerificationStatus, VerificationSummary } from '../api/index.js';
import { log } from '../base/log.js';
import { hideServerPaths } from '../base/server-paths.js';
import type { JudgeProcessPool } from '../judging/process-pool.js';
import type { ProblemLibrary } from '../library/library.js';
import { awaitsTimeLimit, hasTests, pickJudgingEdits, type ServedProblem } from '../library/served-problem.js';
import type { Finding, Verifications, VerifiedPart } from '../store/verifications.js';
import type { BackgroundJob, BackgroundWork, JobSource } from './background.js';
import { listPlainFindings } from './plain-findings.js';

/** The quick part of every problem goes before the slow part of any. */
const PARTS: readonly VerifiedPart[] = ['statements', 'programs'];

function getCopyKey({ id, hash }: ServedProblem): string {
  return `${id} ${hash}`;
}

/** An edit of the title or the statement does not make the programs run again. */
function getVersion(served: ServedProblem, part: VerifiedPart): string {
  const { editsHash, timeLimit, layer, original } = served;
  if (part === 'statements') return digest(getCopyKey(served), editsHash);
  const { solution, samples } = layer?.edits ?? {};
  return digest(getCopyKey(served), timeLimit, pickJudgingEdits(layer?.edits, original), solution, samples);
}

/**
 * Verifies each upload and each edited problem in the background, and keeps the findings. It also derives the time
 * limits of uploads, which does not wait for an idle machine, because submissions wait for it.
 */
export class Verifier implements JobSource {
  /** The admin is likeliest to be waiting for this problem, so it goes first. */
  #lastChanged: string | undefined;
  /** By `getCopyKey`. A restart tries those that failed again. */
  readonly #derivations = new Map<string, 'running' | 'failed'>();
  /** Measurements that run side by side would disturb each other. */
  readonly #derivationLimit = pLimit(1);

  constructor(
    private readonly store: Verifications,
    private readonly library: ProblemLibrary,
    private readonly processes: JudgeProcessPool,
    private readonly background: BackgroundWork,
    private readonly hasSandbox: boolean,
  ) {}

  /** Call this once the library is loaded. */
  start(): void {
    for (const served of this.library.all()) this.#deriveTimeLimit(served);
    this.library.on('changed', (id) => {
      this.#lastChanged = id;
      this.#deriveTimeLimit(this.library.require(id));
      this.background.reconsider();
    });
    this.library.on('removed', (id) => {
      for (const part of PARTS) this.store.forget(id, part);
      this.background.reconsider();
    });
  }

  /** Verifies a problem anew, wherever it is from, and from now on whenever it changes. */
  request(served: ServedProblem): void {
    for (const part of PARTS)
      this.store.save(served.id, part, { ...this.store.find(served.id, part), version: '', findings: [] });
    this.#lastChanged = served.id;
    if (this.#derivations.get(getCopyKey(served)) === 'failed') this.#derivations.delete(getCopyKey(served));
    this.#deriveTimeLimit(served);
    this.background.reconsider();
  }

  /** All that is known so far, errors first. */
  listFindings(served: ServedProblem): Finding[] {
    if (!this.#isWatched(served)) return [];
    const audited = PARTS.flatMap((part) => this.#findCurrent(served, part) ?? []);
    const findings = [...this.#listLimitFindings(served), ...listPlainFindings(served), ...audited];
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
    return this.store.find(id, 'programs')?.solutionFails === true;
  }

  findNextJob(): BackgroundJob | undefined {
    const watched = this.library.all().filter((served) => this.#isWatched(served));
    for (const part of PARTS) {
      const pending = watched.filter(
        (one) => !this.#findCurrent(one, part) && (part === 'statements' || !this.#isDeriving(one)),
      );
      const served = pending.find(({ id }) => id === this.#lastChanged) ?? pending[0];
      if (served) return this.#createJob(served, part);
    }
    return undefined;
  }

  #createJob(served: ServedProblem, part: VerifiedPart): BackgroundJob {
    const version = getVersion(served, part);
    const location = this.library.getLocation(served.id);
    const isSkipped = part === 'programs' && !(this.hasSandbox && hasTests(served.problem));
    const task = part === 'programs' ? 'verifyPrograms' : 'verifyStatements';
    return {
      key: version,
      run: async (process, signal) => {
        const result = isSkipped ? { findings: [] } : await process.run(task, location, { signal });
        // An abort can look like a fault of the problem's programs.
        if (!signal.aborted) this.store.save(served.id, part, { ...result, version });
      },
      fail: (reason) => {
        const message = msg('It could not be verified: {reason}', { reason: hideServerPaths(reason) });
        this.store.save(served.id, part, { findings: [{ severity: 'error', message }], version });
      },
    };
  }

  #isWatched({ id, source, editsHash }: ServedProblem): boolean {
    return source === 'upload' || editsHash !== null || this.store.find(id, 'programs') !== undefined;
  }

  #findCurrent(served: ServedProblem, part: VerifiedPart): readonly Finding[] | undefined {
    const stored = this.store.find(served.id, part);
    return stored?.version === getVersion(served, part) ? stored.findings : undefined;
  }

  #getStatus(served: ServedProblem): VerificationStatus {
    if (!this.#isWatched(served)) return 'unverified';
    if (this.#isDeriving(served) || PARTS.some((part) => this.background.isRunning(getVersion(served, part))))
      return 'verifying';
    return PARTS.every((part) => this.#findCurrent(served, part)) ? 'done' : 'waiting';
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
