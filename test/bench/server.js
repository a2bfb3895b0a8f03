import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { atLeast, atMost, fileWith, grundy, inProject, medians, NIM_SOLUTION, report } from './measure.js';
import { contestOf, newData, NIM_IN_C, seed, untilJudged, withServer } from './site.js';

const SOLUTIONS = { c: NIM_IN_C, cpp: readFileSync(NIM_SOLUTION, 'utf8') };

let written = 0;

/** No two are alike, so each is compiled. */
function newSubmission(index) {
  const language = index % 2 ? 'c' : 'cpp';
  return { problem: 'nim', contest: 'round', language, source: `${SOLUTIONS[language]}\n// ${++written}\n` };
}

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const percentile95 = (values) => values.toSorted((a, b) => a - b)[Math.floor(0.95 * values.length)];

/** Runs `work` with `size` users in a contest on Nim. Under IOI rules every verdict changes the scoreboard. */
async function withHall(size, work) {
  const data = newData();
  const tokens = await seed(data, size);
  return withServer(data, [], async (as) => {
    const [admin, ...users] = tokens.map(as);
    await admin.post('contests', { ...contestOf(['nim']), rules: 'ioi' });
    return work(admin, users);
  });
}

/** Acts like the scoreboard page: it listens for events, and fetches the scoreboard whenever it changes. */
async function watch(user, onFailure) {
  const events = await user.open('GET', 'events?contest=round');
  events.on('error', onFailure).on('data', (chunk) => {
    if (chunk.includes('"scoreboard"')) user.read('contests/round/scoreboard').catch(onFailure);
  });
  return () => events.off('error', onFailure).on('error', String).destroy();
}

/** How long it takes to fetch all that a page needs, for each kind of page in turn, until `until` settles. */
async function pageTimes(user, until) {
  const pages = [
    ['/contests/round/scoreboard', 'session', 'contests/round', 'contests/round/scoreboard'],
    ['/problems/nim', 'session', 'languages', 'problems/nim'],
    ['/submissions', 'session', 'submissions'],
  ];
  const taken = [];
  let isOver = false;
  until.then(() => (isOver = true), String);
  while (!isOver) {
    const start = performance.now();
    for (const path of [...pages[taken.length % pages.length], 'unread-clarifications']) await user.read(path);
    taken.push(performance.now() - start);
    await sleep(50);
  }
  return taken;
}

export function busyContest() {
  const watchers = 300;
  const count = 1000;
  return withHall(watchers, async (admin, users) => {
    const onCommandLine = async (length) => {
      const files = times(length, newSubmission).map(({ language, source }, at) =>
        fileWith(`${at}.${language}`, source),
      );
      const start = performance.now();
      await grundy(['judge', 'nim', ...files, '--json']);
      return performance.now() - start;
    };
    // Each user submits once, so the scoreboard is as large when idle as it is later.
    await onCommandLine(2);
    for (const user of users) await user.post('submissions', { ...newSubmission(1), source: 'int main() {}' });
    await untilJudged(admin);
    const idle = await pageTimes(users[0], sleep(15_000));
    const before = await onCommandLine(count / 20);

    let failures = 0;
    const onFailure = () => failures++;
    const leavings = await Promise.all(users.map((user) => watch(user, onFailure)));
    const start = performance.now();
    const ids = [];
    const judging = (async () => {
      for (let at = 0; at < count; at++)
        ids.push((await users[at % watchers].post('submissions', newSubmission(at))).id);
      await untilJudged(admin, 500);
      return performance.now() - start;
    })();
    const [busy, served] = await Promise.all([pageTimes(users[0], judging), judging]);
    for (const leave of leavings) leave();
    const alone = 10 * (before + (await onCommandLine(count / 20)));

    let accepted = 0;
    for (const id of ids) accepted += (await admin.get(`submissions/${id}`)).verdict === 'AC';
    report(`with ${watchers} watching, submissions accepted / sent`, [accepted, count, 'submissions'], atLeast(1));
    report('  failed requests / submissions', [failures, count, ''], atMost(0));
    const rates = [served, alone].map((ms) => (1000 * count) / ms);
    report("  the server's rate / the command's", [...rates, 'a second'], atLeast(0.8));
    report('  95th percentile of page time, busy / idle', [percentile95(busy), percentile95(idle), 'ms'], atMost(5));
  });
}

export function scoreboardGrowth() {
  const problems = readdirSync(inProject('problems')).slice(0, 10);
  async function withContest(users, submissions, work) {
    const data = newData();
    const tokens = await seed(data, users, { problems, submissions });
    return withServer(data, ['--jobs', '0'], (as) => {
      const [admin, ...entrants] = tokens.map(as);
      const board = () => entrants[0].read('contests/round/scoreboard');
      let sent = 0;
      return work({
        // Saving a contest clears its cached scoreboards.
        'built from the database': () => admin.call('PUT', 'contests/round', contestOf(problems)).then(board),
        async 'after each of 50 submissions'() {
          for (const end = sent + 50; sent < end; sent++) {
            await entrants[sent % users].post('submissions', { ...newSubmission(1), problem: problems.at(-1) });
            await board();
          }
        },
        'as CSV': () => admin.read('contests/round/results.csv'),
      });
    });
  }
  return withContest(3000, 50_000, (ofLarge) =>
    withContest(300, 5000, async (ofSmall) => {
      for (const what of Object.keys(ofLarge)) {
        const { large, small } = await medians({ large: ofLarge[what], small: ofSmall[what] }, 11);
        report(`a scoreboard ${what}, for a contest 10 times as large`, [large, small, 'ms'], atMost(10));
      }
    }),
  );
}
