// Writes test/fixtures/VERSION: one of everything that users store. Run it once for a release, after a build:
//   npx node test/lots/write-fixture.ts
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import manifest from '../../package.json' with { type: 'json' };
import { replyText } from '../../src/common/review/packets.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { saveNote } from '../../src/main/lots/notes/notes.ts';
import { nameUser, rememberAuthor, rememberSharing } from '../../src/main/lots/settings.ts';
import { saveKeys, savePoints } from '../../src/main/lots/takes/annotations.ts';
import { retimeTake } from '../../src/main/lots/takes/retime.ts';
import { publicKey } from '../../src/main/system/signing.ts';
import { sheetText } from '../exchange/sheets.ts';
import { beepFile } from '../support/beeps.ts';
import { sweatboxJson } from '../support/cli.ts';
import { DOODLE, saying } from '../support/kinds.ts';
import { movies } from '../support/movies.ts';
import { numberedSequence } from '../support/numbered.ts';
import { verdictsFor } from '../support/packets.ts';
import { scratch } from '../support/scratch.ts';
import { sealedSide } from '../support/verdicts.ts';

/** The key is a secret, anchors go by this machine's paths, and the rest is made again. */
const NOT_KEPT = ['signing-key.pem', 'anchors', 'cache', 'locks'];
const SHORTEST_VIEWING_MS = 3000;

const fixture = join(import.meta.dirname, '../fixtures', manifest.version);
if (existsSync(fixture)) throw new Error(`${fixture} is there already, and a release's files never change.`);
process.chdir(scratch());
const home = join(process.cwd(), 'home');
process.env.SWEATBOX_HOME = home;

/** The command is split at spaces, and `rest` is not. */
const run = (command, ...rest) => sweatboxJson([...command.split(' '), ...rest]);

async function makeLots() {
  const media = await movies();
  const author = ['--author', 'Author A'];
  writeFileSync('doodle.json', JSON.stringify({ word: 'camel', drawing: DOODLE }));
  await numberedSequence('frames', { numbers: [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5], tag: 2 });
  await numberedSequence('cut/A', { frames: 2, tag: 3, name: (index) => `${index + 1}.png` });
  const exposures = [0, 8].map((frame, index) => [frame, `${index + 1}`]);
  writeFileSync('cut/cut.xdts', sheetText(12, { A: exposures }));

  await run('lot new shots/walk --design doodle.json --source', media.source);
  await run('take add shots/walk movie', media.old, ...author);
  await run('take add shots/walk sequence frames --parent movie --cost 45 minutes', ...author);
  await run('take add shots/walk sheet cut/cut.xdts --fps 24 --keys 0,8', ...author);
  await run('lot align shots/walk --trim 1:12 --crop 0,0,120,80 --flip --slide movie=-1');
  const lot = await openLot('shots/walk');
  await saveKeys(lot, 'sequence', [0, 4, 8]);
  const marks = [0, 4, 8].map((frame) => ({ frame, point: 'hoof', at: [20 + frame, 80] }));
  await savePoints(lot, 'sequence', { rig: [{ name: 'hoof', kind: 'foot' }], marks });
  const timing = [0, 0, 0, 2, 4, 4, 6, 8, 8, 8, 10, 10];
  await retimeTake(lot, { name: 'retimed', parent: 'sequence', timing, author: 'Author A' });
  const sketch = [{ colour: 'blue', points: [[0.25, 0.5]] }];
  await saveNote(lot, randomUUID(), { take: 'sequence', frame: 4, text: 'Lift the hoof — 蹄.', sketch });

  for (const name of ['hop', 'trot']) {
    await run(`lot new shots/${name}`);
    await run(`take add shots/${name} old`, media.old, ...author);
    await run(`take add shots/${name} new --parent old`, media.new, ...author);
  }
}

/** Watches a packet, and saves the file that its critic would send back. */
async function reply(page, opinion, file = `${page}.txt`) {
  await setTimeout(SHORTEST_VIEWING_MS);
  const verdicts = verdictsFor(page, ({ round, seat }) => {
    const afterSide = sealedSide(home, round, seat);
    return { afterSide, ...opinion(round, afterSide) };
  });
  writeFileSync(file, await replyText(verdicts));
  return file;
}

async function judge(opinion) {
  const page = `${randomUUID()}.html`;
  await run('review packet shots/walk -o', page);
  await run('review import shots/walk', await reply(page, opinion));
}

async function closeRounds() {
  const keys = 'review open shots/walk --after sequence --kind keys --action walk';
  await run(keys);
  await judge(() => saying({ action: 'Ambling' }, { name: 'Critic 1' }));
  await run('review close shots/walk');
  await run('review marking shots/walk --named s1:action --by Supervisor --note', 'An amble is a walk.');

  const { round: real } = await run('review open shots/walk --after sequence --catch-trials');
  await judge((round, picture) => {
    const pin = { action: 'tap', picture, frame: 5, at: [0.25, 0.75], note: 'This foot slides.' };
    const remarks = { gap: 'The last frame pops.', protect: 'The weight.', marks: [pin] };
    return { name: 'Critic 2', ...(round === real ? remarks : { prefers: 'same' }) };
  });
  await run('review close shots/walk');
  const { items } = await run('take checklist shots/walk retimed');
  await run('take checklist shots/walk retimed --tick', items[0].id);
  await run('sound set shots/walk --offset -2', await beepFile('line.flac', 5));
}

/** Neither shot has footage, which is the fault that `improve` finds twice. */
async function screenAndLearn() {
  await run('screening add shots/week-1 shots/hop shots/trot');
  await run('screening open shots/week-1 --absent', 'Author A', '--names', 'Critic 3');
  const { files } = await run('screening packets shots/week-1 -o packets');
  await run('review import shots', await reply(files[0].path, () => ({})));
  await run('screening close shots/week-1');
  const { candidates } = await run('improve shots');
  await run('improve shots --by Supervisor --evaluate', candidates[0].id);
}

/** One seat has answered, one packet's reply is on its way back, and one link has not been opened. */
async function leaveRoundOpen() {
  await run('review open shots/walk --after retimed');
  await judge(() => ({ name: 'Critic 4' }));
  await run('review packet shots/walk -o late.html');
  await reply('late.html', () => ({ name: 'Critic 5' }), 'reply.txt');
  await run('review invite shots/walk --name', 'Critic 6');
}

/** A folder of its own, with all that a lead keeps: the cut, approvals, notes, sound, the bin and rankings. */
async function makeFilm() {
  const media = await movies();
  for (const lot of ['sh1', 'sh2']) {
    await run(`lot new film/${lot}`);
    for (const take of ['old', 'new', 'third'])
      await run(`take add film/${lot} ${take}`, media[take], '--author', 'Author A');
  }
  await run('take approve film/sh1 new --by Lead');
  await run('take ask-changes film/sh1 third --by Lead');
  const note = await run('note add film/sh1 new --frame 2 --by Lead --text', 'The hoof slides.');
  await run('note done film/sh1 --by Lead', note.id);
  await run('take remove film/sh1 old');
  await run('take add film/sh1 spare --no-parent', media.source, '--author', 'Author A');
  await run('take remove film/sh1 spare');
  await run('film move film sh2 --before sh1');
  await run('film trim film sh1 2-7');
  await run('film sound film', await beepFile('music.flac', 2));

  for (const critics of ['1', '2']) {
    await run('rank open film/sh2 --critics', critics);
    await run('rank packet film/sh2 -o', `ranking-${critics}.html`);
    await run(
      'rank import film/sh2',
      await reply(`ranking-${critics}.html`, () => ({ name: 'Critic 7', sides: {} })),
    );
    if (critics === '1') await run('rank close film/sh2');
  }
}

mkdirSync('shots');
await nameUser('Author A');
await rememberAuthor('Author A');
await rememberSharing({ public_url: 'https://example.org/review' });
await makeLots();
await closeRounds();
await screenAndLearn();
const advice = [{ fault: 'not_ready', text: 'Check the contacts.' }];
const policy = { panel_size: 3, trusted_keys: [await publicKey()], advice };
writeFileSync('shots/sweatbox.json', JSON.stringify(policy));
await leaveRoundOpen();
await makeFilm();
await run('archive create shots/hop -o hop.zip');

// A seal names the lot that its round was opened in, and this machine's path is nobody's business.
for (const seal of globSync('home/rounds/*/seal.json'))
  writeFileSync(seal, readFileSync(seal, 'utf8').replace(process.cwd(), ''));

for (const name of ['shots', 'film', 'home', 'reply.txt', 'hop.zip'])
  cpSync(name, join(fixture, name), {
    recursive: true,
    filter: (path) => !NOT_KEPT.includes(basename(path)),
  });
