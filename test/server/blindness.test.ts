// Everything that a critic can receive, recorded under both assignments.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { partsOf } from '../../src/common/streams.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { writePacket } from '../../src/main/packets/write.ts';
import { cancelRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { readSeal } from '../../src/main/rounds/private.ts';
import { commitmentOf } from '../../src/main/rounds/records.ts';
import { inviteByLink, reissue } from '../../src/main/seats/invitations.ts';
import { MAX_VERDICT_BYTES } from '../../src/main/seats/verdicts.ts';
import { startStudio } from '../../src/main/server/start.ts';
import { sha256 } from '../../src/main/system/hash.ts';
import { installedPath } from '../../src/main/system/places.ts';
import { ask, inNewBrowser, ON_LOOPBACK } from '../support/critics.ts';
import { letViewingPass } from '../support/lots.ts';
import { numberedMovie, readNumber } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { verdictBytes } from '../support/verdicts.ts';

/** In every name that a critic must not learn. */
const TELLTALE = 'telltale';
const CONTAINERS = ['moov', 'trak', 'mdia', 'minf', 'stbl'];
/** The coded frames, their sizes, and where that puts them. */
const OF_THE_PICTURES = ['mdat', 'stsz', 'stco'];

let lot;
let studio;
let shared;
let newOnA;
let newOnB;
/** The same pictures on the same sides as `newOnA`, in a round where the other take is the new one. */
let reversed;

beforeAll(async () => {
  const folder = scratch();
  ({ lot } = await createLot(join(folder, `${TELLTALE} lot`), {}));
  const titled = ['-pix_fmt', 'yuv420p', '-metadata', `title=${TELLTALE}`];
  // The takes differ in all that they can: size, rate, length, container, metadata, keys and author.
  const takes = [
    { file: 'one.mp4', frames: 6, fps: '12', keys: [0, 3] },
    { file: 'two.mov', frames: 10, fps: '24', width: 240, height: 120, args: titled },
  ];
  const [one, two] = takes.map((_, index) => `${TELLTALE}-${index}`);
  for (const [index, { file, keys, ...movie }] of takes.entries()) {
    const media = await numberedMovie(join(folder, TELLTALE + file), { ...movie, tag: index + 1 });
    await addTake(lot, { name: [one, two][index], media, keys, author: `${TELLTALE} ${index}` });
  }
  studio = await startStudio({ folder });
  shared = await studio.share(ON_LOOPBACK);
  [newOnA, newOnB] = await recordRound({ before: one, after: two }, ['A', 'B']);
  [reversed] = await recordRound({ before: two, after: one }, ['B']);
});
afterAll(() => studio.close());

async function recordRound(takes, sides) {
  const { round } = await openRound(lot, { ...takes, critics: 2 });
  const { seats } = await readSeal(round);
  const visits = [];
  for (const side of sides)
    visits.push(
      await visit(
        round,
        seats.find(({ after_side }) => after_side === side),
      ),
    );
  await cancelRound(lot, round);
  return Promise.all(visits.map((finish) => finish()));
}

/** Goes through a seat's whole life, with every mistake on the way. The last step waits for the round's end. */
async function visit(round, sealed) {
  const received = {};
  const [strips, ownStrips, closeUps] = [{}, {}, {}];
  const keep = async (name, url, options, into = received) => {
    const {
      status,
      headers: { date: _, ...headers },
      bytes,
      json,
    } = await ask(url, options);
    into[name] = { status, headers, body: bytes.toString('latin1') };
    return json;
  };
  const invitation = await inviteByLink(lot, round, { seat: sealed.id });
  const link = shared + invitation.path;
  const base = inNewBrowser(link);
  const trial = `${base}trials/0/`;

  await keep('page', link);
  for (const file of readdirSync(installedPath('dist/pages/critic/assets')))
    await keep(file, `${link}assets/${file}`);
  await keep('invitation', `${base}sitting`);
  await keep('too soon', `${trial}brief`);
  await keep('claim', `${base}claim`, { method: 'POST' });
  await keep('another browser', `${inNewBrowser(link)}sitting`);
  await keep('no such trial', `${base}trials/1/brief`);
  await keep('no such route', `${trial}seal.json`);
  const brief = await keep('brief', `${trial}brief`);
  const name = `Critic ${sealed.id}`;
  const verdict = verdictBytes(brief, { name });
  await keep('unwatched', `${trial}verdict`, { body: verdict });
  await keep('whole', `${trial}strip.mp4`, {}, strips);
  await keep('head', `${trial}strip.mp4`, { method: 'HEAD' }, strips);
  for (const range of ['0-31', '-16', '99999999-'])
    await keep(range, `${trial}strip.mp4`, { headers: { range: `bytes=${range}` } }, strips);
  await keep('close-up', `${trial}close-ups/4`, {}, closeUps);
  await keep('no such frame', `${trial}close-ups/12`);
  letViewingPass(brief);
  await keep('malformed', `${trial}verdict`, { body: '{' });
  await keep('oversized', `${trial}verdict`, { body: Buffer.alloc(MAX_VERDICT_BYTES + 1) });
  await keep('taken', `${trial}verdict`, { body: verdict });
  await keep('answered twice', `${trial}verdict`, { body: verdictBytes(brief, { name, gap: 'Another' }) });
  await keep('answered brief', `${trial}brief`);
  const ownLink = `${studio.origin}/seat/${round}.${sealed.secret}/`;
  await keep("the seat's own brief", `${ownLink}brief`);
  await keep('whole', `${ownLink}strip.mp4`, {}, ownStrips);

  const path = join(scratch(), 'packet.html');
  const { packet } = await writePacket(await reissue(invitation.id, 'packet'), async () => lot, {
    output: path,
  });
  await keep('revoked', `${base}sitting`);
  const strip = Buffer.from(strips.whole.body, 'latin1');
  received.packet = readFileSync(path, 'utf8')
    .replace(strip.toString('base64'), 'STRIP')
    .replace(sha256(strip), 'HASH');

  return async () => {
    await keep('over', `${ownLink}brief`);
    await keep('close-up when over', `${ownLink}close-ups/4`);
    const ids = [round, packet, sha256(verdict), `-${sealed.id}-`, `\\"${sealed.id}\\"`];
    const text = JSON.stringify(received);
    return {
      sealed,
      text,
      strips,
      closeUp: closeUps['close-up'],
      ownStrip: Buffer.from(ownStrips.whole.body, 'latin1'),
      strip,
      received: JSON.parse(ids.reduce((all, id) => all.replaceAll(id, 'ID'), text)),
    };
  };
}

/** Each box that holds no others, by its path. */
function boxesOf(bytes, within = '') {
  const boxes = [];
  for (let at = 0; at < bytes.length; at += bytes.readUInt32BE(at)) {
    const [type, body] = [
      bytes.toString('latin1', at + 4, at + 8),
      bytes.subarray(at + 8, at + bytes.readUInt32BE(at)),
    ];
    if (CONTAINERS.includes(type)) boxes.push(...boxesOf(body, `${within}${type}/`));
    else
      boxes.push({ path: within + type, body: OF_THE_PICTURES.includes(type) ? null : withoutBitRate(body) });
  }
  return boxes;
}

const withoutBitRate = (body) => body.toString('latin1').replace(/btrt.{12}/s, 'btrt');

test('pages, assets, JSON, headers, errors and the packet are the same on either side, but for ids', () => {
  expect(Object.values(newOnA.received).map(({ status }) => status)).toEqual(
    expect.arrayContaining([200, 403, 404, 409, 410, 413, 422]),
  );
  expect(newOnA.received.packet).toContain('STRIP');
  expect(newOnB.received).toEqual(newOnA.received);
});

test("the two strips' boxes and headers differ only by the pictures and their size", () => {
  expect(newOnA.strip.equals(newOnB.strip)).toBe(false);
  expect(boxesOf(newOnA.strip).map(({ path }) => path)).toContain('moov/trak/mdia/minf/stbl/stts');
  expect(boxesOf(newOnB.strip)).toEqual(boxesOf(newOnA.strip));
  expect(boxesOf(newOnB.ownStrip)).toEqual(boxesOf(newOnA.ownStrip));
  const headersOf = ({ strips, strip: { length } }) =>
    JSON.stringify(Object.values(strips).map(({ status, headers }) => [status, headers]))
      .replace(`${length - 16}-${length - 1}`, 'END')
      .replaceAll(new RegExp(`\\b${length}\\b`, 'g'), 'SIZE');
  expect(headersOf(newOnB)).toEqual(headersOf(newOnA));
});

test('with the same pictures on the same sides, not a byte depends on which take is new', () => {
  expect([newOnA.sealed.after_side, reversed.sealed.after_side]).toEqual(['A', 'B']);
  expect(reversed.strips).toEqual(newOnA.strips);
  expect(reversed.ownStrip.equals(newOnA.ownStrip)).toBe(true);
  expect(reversed.received).toEqual(newOnA.received);
});

test('a close-up has both takes at one size, in files that differ only by their pictures', async () => {
  const panelsOf = ({ closeUp }) =>
    Array.fromAsync(partsOf(new Blob([Buffer.from(closeUp.body, 'latin1')]).stream()));
  const [[a, b], swapped] = await Promise.all([newOnA, newOnB].map(panelsOf));
  expect(swapped).toEqual([b, a]);
  expect(newOnB.closeUp.headers).toEqual(newOnA.closeUp.headers);
  expect(reversed.closeUp).toEqual(newOnA.closeUp);
  const beforePixels = (png) => Buffer.from(png).subarray(0, Buffer.from(png).indexOf('IDAT') - 4);
  expect(beforePixels(b)).toEqual(beforePixels(a));
  const { data, info } = await sharp(a).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  expect(readNumber({ data, ...info })).toEqual({ number: 4, tag: 2 });
  expect(['no such frame', 'close-up when over'].map((name) => newOnA.received[name].status)).toEqual([
    404, 410,
  ]);
});

test('no name, path, salt or secret is among it', () => {
  for (const { text, strips, sealed } of [newOnA, newOnB])
    for (const hidden of [TELLTALE, 'sweatbox-test', sealed.salt, sealed.secret])
      expect((text + strips.whole.body).includes(hidden), hidden).toBe(false);
});

test('over 1,000 seats the sides balance, follow no pattern, and are the ones committed to', async () => {
  const { round, seats } = await openRound(lot, {
    before: `${TELLTALE}-0`,
    after: `${TELLTALE}-1`,
    critics: 1000,
  });
  const sealed = (await readSeal(round)).seats;
  const sides = sealed.map(({ after_side }) => after_side);
  expect(sides.filter((side) => side === 'A')).toHaveLength(500);
  expect(sealed.map((seat) => commitmentOf(round, seat))).toEqual(seats.map(({ commitment }) => commitment));
  // Each bound is over six standard deviations wide: chance breaks one less than once in a billion runs.
  const changes = sides.filter((side, index) => index > 0 && side !== sides[index - 1]).length;
  expect(Math.abs(changes - 500)).toBeLessThan(100);
  expect(Math.abs(sides.slice(0, 500).filter((side) => side === 'A').length - 250)).toBeLessThan(50);
});
