import * as z from 'zod/mini';
import { closedObject, stringSchema, argumentsSchema, YamlFile } from '../../base/yaml-file.js';
import { ContestPlan } from '../api/contests.js';

const { id, name, rules, problems, entrants } = ContestPlan.shape;

/** The server may be in another zone than the organiser, so none is assumed. */
const start = z.iso.datetime({ offset: true, error: 'expected a time with its zone, as in "2030-04-06 14:00 +02:00"' });

/** As ISO 8601, from the looser ways in which a time is typed: "2030-04-06 14:00 +02:00". */
function normalizeTime(time: string): string {
  return time.replace(/^(\S{10})[ T](\d\d:\d\d)(:[\d.]+)? ?/, (_, day: string, clock: string, seconds?: string) => {
    return `${day}T${clock}${seconds ?? ':00'}`;
  });
}

const ContestFile = closedObject({
  ...ContestPlan.shape,
  id: z.pipe(stringSchema, id),
  name: z.pipe(stringSchema, name),
  start: z.pipe(z.pipe(stringSchema, z.transform(normalizeTime)), start),
  rules: z.pipe(z.optional(z.string().check(z.toLowerCase())), rules),
  problems: z.pipe(argumentsSchema, problems),
  entrants: z.pipe(z.nullish(argumentsSchema), entrants),
});

/** A contest's YAML file, whose keys are those of the API. */
export function readContest(path: string): ContestPlan {
  return new YamlFile(path).parse(ContestFile);
}
