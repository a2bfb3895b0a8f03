import { type Files, folderWith } from './files.js';
import { HEADER, SAME } from './testlib.js';

/** What goes inside the elements of these names; `judging` and `tests` give attributes. */
export interface Parts {
  readonly tests?: readonly string[];
  readonly judging?: string;
  readonly testset?: string;
  readonly checker?: string;
  readonly assets?: string;
  readonly files?: string;
  readonly problem?: string;
}

export function descriptor({ tests = [''], judging = '', ...inside }: Parts = {}) {
  return `<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="1" short-name="small">
  <judging ${judging}>
    <testset name="tests">
      <time-limit>5500</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>${tests.length}</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>${tests.map((attributes) => `<test ${attributes}/>`).join('')}</tests>
      ${inside.testset ?? ''}
    </testset>
  </judging>
  <files>${inside.files ?? ''}</files>
  <assets>
    <checker type="testlib"><source path="files/check.c"/>${inside.checker ?? ''}</checker>
    ${inside.assets ?? ''}
  </assets>
  ${inside.problem ?? ''}
</problem>
`;
}

/** The files of tests 1, 2 and so on. Each answer is its input. */
export function numbered(...values: number[]): Files {
  return Object.fromEntries(
    values.flatMap((value, at) =>
      ['', '.a'].map((end) => [`tests/${`${at + 1}`.padStart(2, '0')}${end}`, `${value}\n`]),
    ),
  );
}

export function polygonFiles(parts: Parts, ...files: Files[]): Files {
  return Object.assign(
    { 'problem.xml': descriptor(parts), 'files/testlib.h': HEADER, 'files/check.c': SAME },
    ...files,
  );
}

export function polygonPackage(parts: Parts, ...files: Files[]) {
  return folderWith(polygonFiles(parts, ...files));
}

/** The `<solutions>` of files in solutions/, given their tags. */
export function solutions(tags: Record<string, string>, inside = '') {
  const each = Object.entries(tags).map(
    ([name, tag]) => `<solution tag="${tag}"><source path="solutions/${name}"/>${inside}</solution>`,
  );
  return `<solutions>${each.join('')}</solutions>`;
}
