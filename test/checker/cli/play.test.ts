import { once } from 'node:events';
import { expect, test } from 'vitest';
import { listCatalogue } from '../../../checker/readers/load.js';
import { copyOfProblem } from '../../support/files.js';
import { grundy } from '../../support/grundy.js';

const play = (words: string, input = '') => grundy(['play', ...words.split(' ')], { input });
const movesIn = (transcript: string) => transcript.match(/^(I|You) (take|win).*/gm);

/** Nim's folder, with these members of its board replaced. */
const nimWith = (members: string) =>
  copyOfProblem('nim', {
    'play.ts': `import { boards } from 'grundy/reference';\nexport default { ...boards.nim, ${members} };`,
  });

test.for(listCatalogue())('%s can be played', async (id) => {
  expect(await play(`${id} --seed 1 --second`, 'hint\nno such move at all\n')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/\nI [^]*\n> hint\n[^>][^]*\nNot a legal move: /),
    stderr: '',
  });
});

test('right play wins, a mistake is punished, and the game ends there', async () => {
  const won = await play('nim 1 2', '2 1\n1 1\n2 1\nhint\n');
  expect([won.exitCode, won.stdout.split('\n').at(-1)]).toEqual([0, 'You win.']);
  expect(movesIn((await play('nim 1 2', '1 1\n')).stdout)).toEqual([
    'You take 1 from pile 1.',
    'I take 2 from pile 2.',
    'I win.',
  ]);
});

test('the last stone loses a misere game', async () => {
  expect(movesIn((await play('misere-nim 1', '1 1')).stdout)).toEqual(['You take 1 from pile 1.', 'I win.']);
});

test('a game can be drawn', async () => {
  expect((await play(`${nimWith(`ending: () => 'draw'`)} 1`)).stdout).toMatch(/It is a draw\.$/);
});

test('with --second Grundy opens, and its opening is not yours to undo', async () => {
  const { stdout } = await play('nim 1 2 --second', 'undo\n');
  expect(stdout).toMatch(/I take 1 from pile 2\.[^]*> undo\nYou have no move to take back\.$/);
});

test('undo takes back a move and its reply', async () => {
  const { stdout } = await play('nim 3 4 5', '1 3\nundo\n1 2\n');
  expect(stdout).toMatch(/taken back\.\n\n +pile 1: 3 .*\n +pile 2: 4 .*\n +pile 3: 5 [^]*You take 2 from pile 1/);
});

test('an illegal move is explained and costs no turn', async () => {
  const { stdout } = await play('nim 3', `2 1\n1 4\n\u001b[2J 1\n${'9'.repeat(100_000)} 1\n1 3\n`);
  expect(stdout.match(/^Not a legal move: .*must be/gm)).toHaveLength(4);
  expect(movesIn(stdout)).toEqual(['You take 3 from pile 1.', 'You win.']);
  expect(stdout).not.toContain('\u001b');
  expect(stdout.length).toBeLessThan(2000);
});

test('a BOM, CRLF, blank lines, spacing and letter case change nothing', async () => {
  const clean = await play('nim 3 4 5', 'hint\n1 2\nhelp\nquit\n1 1\n');
  const saved = await play('nim 3 4 5', '\ufeffHINT\r\n\r\n  1 2 \r\nHelp\r\nQuit\r\n1 1');
  expect(saved.stdout.toLowerCase()).toBe(clean.stdout.toLowerCase());
  expect(clean.stdout).toMatch(/> hint\n[^]*XOR +2 = 010[^]*> help\nTake any[^]*> quit$/);
});

test('the seed that a game shows gives the same game again, and other seeds vary', async () => {
  const { stdout } = await play('nim');
  expect((await play(`nim --seed ${/seed (\d+)/.exec(stdout)![1]}`)).stdout).toBe(stdout);
  const [one, two] = await Promise.all([1, 2].map((seed) => play(`nim --seed ${seed}`)));
  expect(one.stdout.match(/pile \d+: \d+/g)).not.toEqual(two.stdout.match(/pile \d+: \d+/g));
});

test.for([
  ['a bad position', () => 'nim 3 x', 2, /not x\n\nTake any/],
  ['an unknown game', () => 'nimm', 2, /Did you mean "nim"/],
  ['a problem with no board', () => copyOfProblem('nim', { 'play.ts': null }), 2, /has no play\.ts/],
  ['a board that lacks a member', () => nimWith('hint: 1'), 3, /play\.ts: .* has no hint/],
  ['a board that throws', () => nimWith('draw() { throw new RangeError("oops"); }'), 3, /play\.ts:2: oops/],
] as const)('%s is reported', async ([, words, exitCode, message]) => {
  expect(await play(words())).toMatchObject({ exitCode, stdout: '', stderr: expect.stringMatching(message) });
});

test.for([
  ['waits for a move', () => ['nim']],
  ['is thinking', () => [nimWith('bestMove() { for (;;); }'), '--second']],
] as const)('Ctrl-C ends it quietly while it %s', async ([, words]) => {
  const game = grundy(['play', ...words()]);
  await once(game.stdout, 'data');
  game.kill('SIGINT');
  expect(await game).toMatchObject({ exitCode: 130, stderr: '' });
});

test('quit ends it though stdin stays open', async () => {
  const game = grundy(['play', 'nim']);
  game.stdin.write('quit\n');
  expect((await game).exitCode).toBe(0);
});

test('it ends when nobody reads its output', async () => {
  const game = grundy(['play', 'nim']);
  await once(game.stdout, 'data');
  game.stdout.destroy();
  game.stdin.write('hint\n'.repeat(100));
  expect(await game).toMatchObject({ exitCode: 0, stderr: '' });
});
