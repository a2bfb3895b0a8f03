import * as z from 'zod/mini';
import { closedObject, stringSchema, argumentsSchema, YamlFile } from '../../base/yaml-file.js';
import { ContestPlan } from '../api/contests.js';

const { id, name, rules, problems, entrants, groups } = ContestPlan.shape;

/** The time zone is required, because the server's may differ from the organiser's. */
const start = z.iso.datetime({ offset: true, error: 'expected a time with its zone, as in "2030-04-06 14:00 +02:00"' });

/** Converts a loosely typed time, such as "2030-04-06 14:00 +02:00", to ISO 8601. */
function normalizeTime(time: string): string {
  return time.replace(/^(\S{10})[ T](\d\d:\d\d)(:[\d.]+)? ?/, (_, day: string, clock: string, seconds?: string) => {
    return `${day}T${clock}${seconds ?? ':00'}`;
  });
}

/** One name is not split at its spaces, since a group's name may have some. */
const groupNames = z.union([
  z.array(stringSchema),
  z.pipe(
    stringSchema,
    z.transform((group) => [group]),
  ),
]);

const ContestFile = closedObject({
  ...ContestPlan.shape,
  id: z.pipe(stringSchema, id),
  name: z.pipe(stringSchema, name),
  start: z.pipe(z.pipe(stringSchema, z.transform(normalizeTime)), start),
  rules: z.pipe(z.optional(z.string().check(z.toLowerCase())), rules),
  problems: z.pipe(argumentsSchema, problems),
  entrants: z.pipe(z.nullish(argumentsSchema), entrants),
  groups: z.pipe(z.optional(groupNames), groups),
});

/** Reads a contest's YAML file, which has the same keys as the API's `ContestPlan`. */
export function readContest(path: string): ContestPlan {
  return new YamlFile(path).parse(ContestFile);
}
