import { CancelledError, JudgeError } from '../base/errors.js';
import { digest } from '../cache/cache.js';
import type { Test } from '../problem/tests.js';
import type { Alteration, Answer } from './alterations.js';
import type { AuditContext, OutputCheck, Ruling } from './audit-context.js';

/** A test with its answer as text. */
export interface AnsweredTest {
  readonly test: Test;
  readonly answer: Answer;
}

/** The checker gave no verdict on an altered answer. */
export class CheckFailure extends Error {}

/** Shows the checker outputs that no submission printed. Its rulings are reused. */
export class CheckTrials {
  private constructor(
    private readonly context: AuditContext,
    private readonly check: OutputCheck,
    private readonly key: string,
  ) {}

  /** A module that hangs ends its thread, so this has one of its own. */
  static async open(context: AuditContext): Promise<CheckTrials> {
    const check = await context.openOutputCheck(context.tools.borrowThread());
    return new CheckTrials(context, check, await context.computeCheckKey());
  }

  /** With no `output`, the ruling on the test's own answer. Throws a `JudgeError` if the checker fails. */
  rule(test: Test, output?: string): Promise<Ruling> {
    const { context } = this;
    const bytes = output === undefined ? undefined : Buffer.from(output);
    return context.audits.reuse(
      'check',
      [this.key, context.results.computeTestKey(test), bytes && digest(bytes)],
      () => context.withLoadedTest(test, (loaded) => this.check(loaded, bytes ?? loaded.answer)),
      () => true,
    );
  }

  /** Throws a `CheckFailure` if the checker fails. */
  async ruleOn(test: Test, { what, output }: Alteration): Promise<Ruling> {
    try {
      return await this.rule(test, output);
    } catch (fault) {
      if (!(fault instanceof JudgeError) || fault instanceof CancelledError) throw fault;
      throw new CheckFailure(`the check fails on ${what}, where it should reject: ${fault.message}`);
    }
  }

  /** Whether the output is accepted, and with the same score as the answer. */
  async passes(test: Test, alteration: Alteration): Promise<boolean> {
    const { rejection, score } = await this.ruleOn(test, alteration);
    return rejection === undefined && (score === undefined || score === (await this.rule(test)).score);
  }
}
