/** JUnit XML, in the form that Ant's schema and Jenkins's both allow. */
import { oneLine, printable } from './text.js';

export interface Fault {
  /** A failure is the submission's fault, and an error is the judge's or the problem's. */
  readonly kind: 'failure' | 'error' | 'skipped';
  readonly type: string;
  readonly message: string;
  readonly details?: string;
}

export interface Case {
  readonly name: string;
  readonly ms: number;
  readonly fault?: Fault | undefined;
}

export interface Suite {
  readonly problem: string;
  readonly name: string;
  readonly cases: readonly Case[];
  readonly remarks?: readonly string[];
}

function formatSeconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}

function faultNode({ kind, type, message, details = message }: Fault): object {
  const summary = oneLine(message.split('\n', 1)[0] ?? '');
  return { [kind]: { '@message': summary, ...(kind !== 'skipped' && { '@type': type, '#text': printable(details) }) } };
}

function suiteNode({ problem, name, cases, remarks = [] }: Suite, id: number): object {
  const count = (kind: Fault['kind']): number => cases.filter(({ fault }) => fault?.kind === kind).length;
  const fullName = oneLine(`${problem}: ${name}`);
  return {
    '@name': fullName,
    '@package': oneLine(problem),
    '@id': id,
    '@hostname': 'localhost',
    '@tests': cases.length,
    '@failures': count('failure'),
    '@errors': count('error'),
    '@skipped': count('skipped'),
    '@time': formatSeconds(cases.reduce((sum, { ms }) => sum + ms, 0)),
    '@timestamp': new Date().toISOString().replace(/\..*/, ''),
    properties: '',
    testcase: cases.map((test) => ({
      '@name': oneLine(test.name),
      '@classname': fullName,
      '@time': formatSeconds(test.ms),
      ...(test.fault && faultNode(test.fault)),
    })),
    'system-out': printable(remarks.join('\n')),
    'system-err': '',
  };
}

export async function formatJunit(suites: readonly Suite[]): Promise<string> {
  const { default: Builder } = await import('fast-xml-builder');
  const builder = new Builder({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    suppressBooleanAttributes: false,
    format: true,
    suppressEmptyNode: true,
  });
  return builder.build({
    '?xml': { '@version': '1.0', '@encoding': 'UTF-8' },
    testsuites: { testsuite: suites.map(suiteNode) },
  });
}
