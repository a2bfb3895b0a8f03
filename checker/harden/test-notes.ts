/** What is stored with a new test. */
import { basename } from 'node:path';
import type { NewTest as TestToSave } from '../stress/save-test.js';
import type { Gap, Hardening, NewTest } from './result.js';

const MAX_MISTAKES = 3;
const MAX_DESCRIBED = 10;

function describeGap({ source, changes }: Gap): string {
  const [change] = changes ?? [];
  const flatten = (text: string): string => text.trim().replaceAll(/\s+/g, ' ');
  return change
    ? `${basename(source)}:${change.line} with "${flatten(change.after)}" for "${flatten(change.before)}"`
    : basename(source);
}

/** A contestant who fails the test sees its hint, so only the description has source lines and names. */
export function addNotes({ gaps }: Hardening, { name, input, answer, group, catches, reaches }: NewTest): TestToSave {
  const caught = catches.flatMap((index) => gaps[index] ?? []);
  const mistakes = [...new Set(caught.flatMap(({ mistake }) => mistake ?? []))].slice(0, MAX_MISTAKES);
  const lines = [
    ...caught.slice(0, MAX_DESCRIBED).map((gap) => `Catches ${describeGap(gap)}.`),
    ...(caught.length > MAX_DESCRIBED ? [`Catches ${caught.length - MAX_DESCRIBED} more.`] : []),
    ...(caught.length === 0 ? reaches.slice(0, MAX_DESCRIBED).map((goal) => `Has ${goal}.`) : []),
  ];
  const hint = mistakes.length > 0 ? new Intl.ListFormat('en', { type: 'disjunction' }).format(mistakes) : undefined;
  return { stem: name, input, answer, group, hint, description: lines.join('\n') };
}
