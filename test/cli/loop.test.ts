// The whole loop as a script drives it: commands, their JSON and exit codes, and a seat over HTTP.
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { smallLot } from '../support/lots.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { launchStudio, serveStudio } from '../support/studio.ts';
import { sealedSide, verdictBytes } from '../support/verdicts.ts';

let media;

beforeAll(async () => {
  media = await movies();
});

/** Scripts repeat commands after a doubt, so each is run twice. */
async function twice(args, options) {
  return [await sweatboxJson(args, options), await sweatboxJson(args, options)];
}

test('from a new lot to a selected take, with every command repeated', async () => {
  const folder = scratch();
  const lot = join(folder, 'a walk');
  const made = await twice(['lot', 'new', lot, '--source', media.source, '--category', 'Camel']);
  expect(made.map(({ created }) => created)).toEqual([true, false]);
  await sweatboxJson(['take', 'add', lot, 'v1', media.old]);
  const flags = [
    '--parent',
    'v1',
    '--action',
    'retime',
    '--author',
    'A',
    '--keys',
    '8,0',
    '--cycle',
    '--cost',
    '1.5',
    'hours',
  ];
  const [added, again] = await twice(['take', 'add', lot, 'v2', media.new, ...flags]);
  expect(added.take).toMatchObject({
    parent: 'v1',
    action: 'retime',
    keys: [0, 8],
    cycle: true,
    cost: { value: 1.5, unit: 'hours' },
  });
  expect(again).toEqual({ ...added, created: false });

  const [opened, reopened] = await twice(['review', 'open', lot, '--after', 'v2']);
  expect(opened.seats).toEqual([
    expect.objectContaining({ id: 's1', commitment: expect.stringMatching(/^[0-9a-f]{64}$/) }),
  ]);
  expect(reopened).toEqual(opened);

  const studio = await serveStudio(folder);
  const seat = JSON.parse(studio.line).origin + opened.seats[0].link;
  const brief = await (await fetch(`${seat}brief`)).json();
  await (await fetch(`${seat}strip.mp4`)).arrayBuffer();
  await sleep(3000);
  const body = verdictBytes(brief, {
    afterSide: sealedSide(process.env.SWEATBOX_HOME, opened.round),
    gap: '\x1b[2Jfeet',
  });
  expect((await fetch(`${seat}verdict`, { method: 'POST', body })).status).toBe(200);
  expect(await studio.stop()).toEqual([0, null]);

  expect(await sweatboxJson(['review', 'status', lot])).toMatchObject({
    state: 'open',
    seats: [{ answered: true }],
  });
  expect((await sweatbox(['review', 'results', lot])).code).toBe(2);
  const [closed, closedAgain] = await twice(['review', 'close', lot]);
  expect(closed).toMatchObject({ status: 'accepted', votes: { after: 1, before: 0, same: 0 } });
  expect(closedAgain).toEqual(closed);
  const { stdout } = await sweatbox(['review', 'results', lot]);
  expect(stdout).toContain('New take preferred, 1 to 0\nDecision: Accepted');
  expect(stdout).not.toContain('\x1b');

  const selection = await sweatbox(['ledger', 'select', '--ledger', join(lot, 'ledger.jsonl')]);
  expect(JSON.parse(selection.stdout).selected_revision).toBe('v2');
  expect((await sweatboxJson(['lot', 'list', folder])).lots).toEqual([
    expect.objectContaining({ id: 'a walk', path: lot, title: 'a walk', takes: ['v1', 'v2'], problems: [] }),
  ]);
});

test('compare makes one lot and one round, however often it is run', async () => {
  const cwd = scratch();
  const [first, second] = await twice(['compare', media.old, media.new, '--source', media.source], { cwd });
  expect(first).toMatchObject({ before: 'old', after: 'new', state: 'open', warnings: [] });
  expect(second).toEqual(first);
  expect(readdirSync(cwd).map((name) => join(cwd, name))).toEqual([first.lot]);
  const next = await sweatboxJson(['compare', media.new, media.third, '--lot', first.lot]);
  expect(next).toMatchObject({ lot: first.lot, before: 'new', after: 'third' });

  const { code, stderr } = await sweatbox(['review', 'cancel', first.lot]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('several open rounds')]);
  expect((await sweatboxJson(['review', 'cancel', first.lot, '--round', next.round])).state).toBe(
    'cancelled',
  );
});

test('lot align keeps what it is not told to change', async () => {
  const { path } = await smallLot();
  await sweatboxJson(['lot', 'align', path, '--trim', '2:10', '--slide', 'new=-2']);
  expect(await sweatboxJson(['lot', 'align', path, '--flip'])).toEqual({
    format_version: 1,
    source: { trim: { start: 2, end: 10 }, flip: true },
    slides: [{ take: 'new', frames: -2 }],
  });
  expect(await sweatboxJson(['lot', 'align', path, '--reset'])).toMatchObject({ source: {}, slides: [] });
});

test('refused input exits with 2, names its cause without a stack, and leaves nothing behind', async () => {
  const folder = scratch();
  const lot = (await smallLot({ folder })).path;
  const junk = join(scratch(), 'junk.mov');
  writeFileSync(junk, 'junk');
  mkdirSync(join(folder, 'full/of'), { recursive: true });
  const refusals = [
    [['take', 'add', lot, 'v3', '/no/such.mp4'], '/no/such.mp4'],
    [['take', 'add', lot, 'v3', junk], junk],
    [['take', 'add', lot, 'NEW', media.third], 'already a take named "new"'],
    [['take', 'add', lot, '../v3', media.third], 'cannot be a name'],
    [['take', 'add', lot, 'v3', media.third, '--keys', '0,12'], 'no frame 12'],
    [['take', 'add', lot, 'v3', media.third, '--cost', '5'], 'a value and a unit'],
    [['take', 'add', lot, 'v3', media.third, '--poses', junk], 'not valid JSON'],
    [['take', 'add', folder, 'v3', media.third], 'is not a lot'],
    [['lot', 'new', join(folder, 'next'), '--source', junk], junk],
    [['lot', 'new', join(folder, 'full')], 'has other files'],
    [['lot', 'new', lot, '--source', media.third], 'already has other footage'],
    [['lot', 'align', lot, '--trim', '0:13'], "footage's 12 frames"],
    [['compare', media.old, junk, '--lot', join(folder, 'next')], junk],
    [['review', 'close', lot], 'no round yet'],
    [['serve', join(folder, 'next')], 'no such file or folder'],
    [['reveiw'], 'neither a folder nor a command'],
  ];
  for (const [args, cause] of refusals) {
    const { code, stdout, stderr } = await sweatbox(args);
    expect([code, stdout, stderr], args.join(' ')).toEqual([2, '', expect.stringContaining(cause)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  }
  expect(readdirSync(join(lot, 'takes'))).toEqual(['.gitattributes', 'new', 'old']);
  expect(readdirSync(folder)).toEqual(['full', 'walk']);
});

test.skipIf(process.platform !== 'linux')(
  'with no display it says so in one line, and serves the last folder',
  async () => {
    const folder = scratch();
    const env = { SWEATBOX_HOME: scratch(), DISPLAY: '', WAYLAND_DISPLAY: '' };
    for (const args of [[folder], []]) {
      const studio = await launchStudio(args, env);
      expect(await (await fetch(`${studio.url}api/folder`)).json()).toMatchObject({
        path: folder,
        is_demo: false,
      });
      await studio.stop();
      expect(studio.log()).toMatch(/^No window \(there is no display\).*\n$/);
    }
    expect(existsSync(join(env.SWEATBOX_HOME, 'demo'))).toBe(false);
  },
);
