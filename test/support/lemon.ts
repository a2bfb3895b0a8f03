/** A LemonLime test case on the files NAME.in and NAME.out below data/. A number stands for a dependency. */
export function testCase(fullScore: number, tests: (string | number)[], more = {}) {
  return {
    ...{ fullScore, timeLimit: 1000, memoryLimit: 128 },
    inputFiles: tests.map((test) => (typeof test === 'number' ? `${test}_lemon_SUbtaskDEPENDENCE_fLAg` : `${test}.in`)),
    outputFiles: tests.flatMap((test) => (typeof test === 'number' ? [] : `${test}.out`)),
    ...more,
  };
}

export function lemonTask(name: string, testCases: object[], more = {}) {
  return {
    ...{ problemTitle: name, sourceFileName: name, inputFileName: `${name}.in`, outputFileName: `${name}.out` },
    ...{ standardInputCheck: true, standardOutputCheck: true, taskType: 0, comparisonMode: 1, testCases },
    ...more,
  };
}

/** The files of tests below data/, from each one's input and answer. */
export function dataFiles(tests: Record<string, string[]>) {
  return Object.fromEntries(
    Object.entries(tests).flatMap(([name, [input, answer = input]]) => [
      [`data/${name}.in`, input],
      [`data/${name}.out`, answer],
    ]),
  );
}
