import { JudgeError } from '../base/errors.js';
import { displayPath } from '../base/paths.js';
import type { Workspace } from '../program/workspace.js';
import { isTypeScript } from '../readers/grundy/folder.js';
import type { Problem } from '../problem/problem.js';
import { type Bundle, buildBundle } from './bundle.js';
import { ModuleThread } from './module-thread.js';
import { Tool } from './tool.js';

function once<Value>(made: Map<string, Value>, key: string, make: () => Value): Value {
  const value = made.get(key) ?? make();
  made.set(key, value);
  return value;
}

/** A problem's own code, each file built when it is first needed. */
export class ProblemTools {
  readonly thread: ModuleThread;
  readonly #bundles = new Map<string, Promise<Bundle>>();
  readonly #tools = new Map<string, Promise<Tool>>();

  constructor(
    readonly workspace: Workspace,
    readonly problem: Problem,
  ) {
    this.thread = new ModuleThread(problem.limits);
    workspace.onClose(() => this.thread.close());
  }

  /** In a foreign problem, TypeScript is a program like any other. */
  isModule(source: string): boolean {
    return !this.problem.isForeign && isTypeScript(source);
  }

  bundle(source: string): Promise<Bundle> {
    if (this.problem.isForeign)
      return Promise.reject(new JudgeError(`${displayPath(source)}: a package's code is never loaded into Node`));
    return once(this.#bundles, source, () => buildBundle(this.workspace.cache, source));
  }

  async format(): Promise<Bundle | undefined> {
    return this.problem.format === undefined ? undefined : this.bundle(this.problem.format);
  }

  tool(source: string): Promise<Tool> {
    return once(this.#tools, source, () => Tool.build(this.workspace, this.problem, source));
  }
}
