/** A Library Checker problem's info.toml. */
import { isAbsolute } from 'node:path';
import * as z from 'zod/mini';
import { MAX } from '../../base/limits.js';
import { readTomlFile } from '../../base/toml-file.js';
import { closedObject } from '../../base/yaml-file.js';

const localPath = z.string().check(
  z.refine((path) => path !== '' && !isAbsolute(path) && !path.includes('\0') && !path.split('/').includes('..'), {
    error: "expected a path below the problem's folder",
  }),
);

const count = z.pipe(
  z.bigint({ error: 'expected a whole number' }).check(z.gte(0n), z.lte(BigInt(MAX.tests))),
  z.transform(Number),
);

const flag = z.optional(z.boolean());

const SCHEMA = closedObject({
  title: z.optional(z.string()),
  forum: z.optional(z.string()),
  timelimit: z.pipe(z.union([z.number(), z.bigint()], { error: 'expected a number of seconds' }), z.transform(Number)),
  checker: z._default(localPath, 'checker.cpp'),
  verifier: z._default(localPath, 'verifier.cpp'),
  tests: z.array(closedObject({ name: localPath, number: count })),
  solutions: z._default(
    z.array(
      closedObject({
        name: localPath,
        expect: z.optional(z.enum(['AC', 'WA', 'RE', 'TLE'])),
        allow_wa: flag,
        allow_re: flag,
        allow_tle: flag,
        wrong: flag,
        function: flag,
        // It means nothing here, but a published problem has it.
        number: z.optional(count),
      }),
    ),
    [],
  ),
  params: z._default(
    z.record(z.string(), z.union([z.bigint(), z.number(), z.string()], { error: 'expected a number or a string' })),
    {},
  ),
});

export type Info = z.infer<typeof SCHEMA>;

export function readInfo(path: string): Info {
  return readTomlFile(path, SCHEMA);
}

function toLiteral(value: bigint | number | string): string {
  if (typeof value === 'bigint') return `(long long)${value}`;
  if (typeof value === 'string') return `"${value}"`;
  return /^-?\d+$/.test(String(value)) ? `${value}.0` : String(value);
}

/** The text of params.h. */
export function formatParamsHeader({ params }: Info): string {
  return Object.entries(params)
    .map(([name, value]) => `#define ${name} ${toLiteral(value)}\n`)
    .join('');
}
