import { readdirSync } from 'node:fs';
import { Random } from '../../dist/generators.js';
import { atMost, inProject, medians, report } from './measure.js';
import { newData, seed, withServer, writeRows } from './site.js';

const WEEK_MS = 7 * 24 * 3_600_000;
const PROBLEMS = readdirSync(inProject('problems')).slice(0, 3);
const TRIES = 2;

/** A term of weekly homework for one group, in which every student tries each problem twice. */
function addTerm(adding, students, homeworks) {
  const members = Array.from({ length: students }, (_, index) => index + 2);
  adding('user_groups', 'id, name, name_key')(1, 'class', 'class');
  for (const member of members) adding('group_members', 'group_id, user_id')(1, member);
  adding('programs', 'language, source')('c', '');
  const addHomework = adding(
    'contests',
    'id, name, starts_at, ends_at, unfrozen, rules, problems, entrants, group_ids, members',
  );
  const addSubmission = adding(
    'submissions',
    'user_id, problem, contest, program_id, submitted_at, latest_id, counted_id',
  );
  const addResult = adding(
    'judgings',
    'lane, priority, turn, user_id, problem, program_id, state, verdict, score, max_score',
  );
  const random = new Random(1);
  let id = 0;
  for (let week = 1; week <= homeworks; week++) {
    const start = Date.now() - (1 + homeworks - week) * WEEK_MS;
    const name = `week${week}`;
    addHomework(
      name,
      name,
      start,
      start + WEEK_MS,
      0,
      'homework',
      JSON.stringify(PROBLEMS),
      'null',
      '[1]',
      JSON.stringify(members),
    );
    for (const problem of Array(TRIES).fill(PROBLEMS).flat()) {
      for (const member of members) {
        addSubmission(member, problem, name, 1, start + ++id, id, id);
        addResult('contest', 0, 0, member, problem, 1, 'done', 'WA', random.int(0, 99), 100);
      }
    }
  }
}

async function withTerm(students, homeworks, work) {
  const data = newData();
  const [token] = await seed(data, students);
  writeRows(data, (adding) => addTerm(adding, students, homeworks));
  return withServer(data, ['--jobs', '0'], (as) => {
    const admin = as(token);
    const read = () => admin.read('groups/class/gradebook');
    return work({
      // Editing an account clears every cached scoreboard.
      'built from the database': () => admin.call('PATCH', 'users/user0', {}).then(read),
      'read again': read,
      'as CSV': () => admin.read('groups/class/gradebook.csv'),
    });
  });
}

export function gradebookGrowth() {
  return withTerm(300, 30, async (ofLarge) => {
    for (const [students, homeworks] of [
      [30, 30],
      [300, 3],
      [30, 3],
    ]) {
      const factor = (300 * 30) / (students * homeworks);
      await withTerm(students, homeworks, async (ofSmall) => {
        for (const what of Object.keys(ofLarge)) {
          const { large, small } = await medians({ large: ofLarge[what], small: ofSmall[what] }, 11);
          report(`a gradebook ${what}, 300 x 30 / ${students} x ${homeworks}`, [large, small, 'ms'], atMost(factor));
        }
      });
    }
  });
}
