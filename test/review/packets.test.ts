import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { isByModel } from '../../src/common/review/packets.ts';
import { lotOfRoundIn } from '../../src/main/catalog/find-lots.ts';
import { planSheets } from '../../src/main/media/strips/contact-sheets.ts';
import { importVerdicts } from '../../src/main/packets/import.ts';
import { writeSeatPacket } from '../../src/main/packets/seat-packet.ts';
import { writePacket } from '../../src/main/packets/write.ts';
import { cancelRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { readReceived, readSeal } from '../../src/main/rounds/private.ts';
import { isFree } from '../../src/main/seats/invitation-files.ts';
import { invite, inviteAllByLink, inviteByLink, revoke } from '../../src/main/seats/invitations.ts';
import { openSeat } from '../../src/main/seats/seats.ts';
import { claim } from '../../src/main/seats/tokens.ts';
import { bytesFor, letViewingPass, smallLot } from '../support/lots.ts';
import { contentsOf, replyOf, verdictsFor } from '../support/packets.ts';
import { scratch } from '../support/scratch.ts';

let folder;
let lot;
let other;
let lots;
let panel = 1;

beforeAll(async () => {
  folder = scratch();
  lot = await smallLot({ folder });
  other = await smallLot({ folder, name: 'run' });
  lots = await lotOfRoundIn(folder);
});

/** Rounds of different sizes are different rounds. */
const newRound = async (of = lot) => (await openRound(of, { after: 'new', critics: ++panel })).round;
const sitThrough = (page) => letViewingPass(contentsOf(page).trials[0].brief);
const bringBack = async (verdicts, within = lots) => importVerdicts([await replyOf(verdicts)], within);

async function pack(round, options = {}) {
  const packet = await writeSeatPacket(lot, { round, output: join(scratch(), 'p.html'), ...options });
  sitThrough(packet.path);
  return packet;
}

async function packBoth() {
  const rounds = [await newRound(lot), await newRound(other)];
  const places = rounds.map((round) => ({ round, seat: 's1' }));
  const invitation = await invite(places, { via: 'packet', name: 'Critic 2' });
  const { path } = await writePacket(invitation, lots, { output: join(scratch(), 'both.html') });
  sitThrough(path);
  return { rounds, path };
}

test('a packet takes the next free seat, the same name keeps it, and a failure keeps none', async () => {
  const round = await newRound();
  const first = await pack(round);
  const bytes = readFileSync(first.path);
  expect(await pack(round, { output: first.path })).toMatchObject({ seat: 's1', packet: first.packet });
  expect(readFileSync(first.path).equals(bytes)).toBe(true);

  await expect(pack(round, { output: join(first.path, 'inside.html') })).rejects.toThrow();
  expect(await isFree({ round, seat: 's2' })).toBe(true);
  expect(await pack(round)).toMatchObject({ seat: 's2' });
  await expect(pack(round)).rejects.toThrow('no free seat');
});

test('a spare link gives way to a packet, unless it was begun or asked for', async () => {
  const { round } = await openRound(lot, { after: 'new', critics: 4, questions: [{ text: 'Why?' }] });
  const tokens = (await inviteAllByLink(lot, round)).map(({ path }) => path.split('/')[1]);
  await claim(tokens[3], 'a key');
  expect((await inviteByLink(lot, round, { seat: '3' })).path).toContain(tokens[2]);

  expect(await pack(round)).toMatchObject({
    seat: 's2',
    warnings: [expect.stringMatching(/no longer works/)],
  });
  await expect(claim(tokens[1], 'a key')).rejects.toMatchObject({ fault: 'revoked' });
  expect((await inviteByLink(lot, round, { name: 'Critic 1' })).places[0].seat).toBe('s1');
  await expect(pack(round)).rejects.toThrow(/no free seat.*Revoke/);
});

test('pages for the two sides differ only in pictures and ids, and hold no secret', async () => {
  const round = await newRound();
  const { seats } = await readSeal(round);
  const pages = [];
  for (const side of ['A', 'B']) {
    const sealed = seats.find(({ after_side }) => after_side === side);
    const { path, packet, invitation } = await pack(round, { seat: sealed.id });
    const page = readFileSync(path, 'utf8');
    const { secret } = await revoke(invitation);
    for (const hidden of [sealed.secret, sealed.salt, secret, 'The Animator', folder])
      expect(page.includes(hidden)).toBe(false);
    pages.push(
      page
        .replace(/id="strip-0">[^<]+/, '')
        .replace(packet, '')
        .replace(`"seat":"${sealed.id}"`, '')
        .replace(contentsOf(path).trials[0].strip_sha256, ''),
    );
  }
  expect(pages[0] === pages[1]).toBe(true);
});

test('a verdict is kept byte for byte, once, and only a correction follows it', async () => {
  const round = await newRound();
  const { path, packet } = await pack(round, { model: 'Model 1' });
  const [first] = verdictsFor(path, { gap: 'הרגל 🐪' });
  const id = `${round}-s1-v1`;
  expect((await bringBack([first])).verdicts).toMatchObject([{ verdict: id, is_new: true }]);
  expect(readFileSync(join(lot.path, 'reviews', `${id}.json`), 'utf8')).toBe(first);
  expect((await bringBack([first])).verdicts).toMatchObject([{ verdict: id, is_new: false }]);

  const [correction] = verdictsFor(path, { prefers: 'same', corrects: id });
  await expect(bringBack([...verdictsFor(path), correction])).rejects.toThrow('no correction of it');
  expect((await bringBack([correction, first])).verdicts).toMatchObject([
    { is_new: false },
    { is_new: true },
  ]);

  const [view] = (await cancelRound(lot, round)).verdicts;
  expect(view.receipt.packet).toEqual({ id: packet, form: 'page', model: 'Model 1' });
  expect(view.receipt.watched).toHaveLength(3);
  expect([view.verdict.critic.kind, isByModel(view)]).toEqual(['human', true]);
  expect((await bringBack([first])).verdicts).toMatchObject([{ is_new: false }]);
});

test('a verdict that does not answer its packet is refused, by name', async () => {
  const round = await newRound();
  const { path, packet, invitation } = await pack(round);
  const { strip_sha256 } = contentsOf(path).trials[0];
  for (const [change, words] of [
    [{ seat: 's2' }, 'another seat (s2)'],
    [{ round: 'r20200101-00000000' }, 'another round (r20200101-00000000)'],
    [{ packet: { id: packet, strip_sha256: '0'.repeat(64) } }, 'another strip'],
    [{ packet: { id: 'p0', strip_sha256 } }, 'not made here'],
    [{ packet: undefined }, 'names no packet'],
    [{ watch: {} }, 'Watch every picture'],
  ]) {
    await expect(bringBack(verdictsFor(path, change))).rejects.toThrow(words);
  }
  const unwrapped = { name: 'v.json', bytes: Buffer.from(verdictsFor(path)[0]) };
  await expect(importVerdicts([unwrapped], lots)).rejects.toThrow(/^v\.json: .*unedited/);
  await expect(importVerdicts([{ name: 'p', bytes: readFileSync(path) }], lots)).rejects.toThrow(
    'a packet itself',
  );
  await revoke(invitation);
  await expect(bringBack(verdictsFor(path))).rejects.toThrow('was revoked');
  expect(await readReceived(round, 's1')).toEqual([]);
});

test('one unsound verdict stops its whole file, but a stray shot stops only itself, and a late one is kept', async () => {
  const { rounds, path } = await packBoth();
  const [good] = verdictsFor(path);
  const [, misnamed] = verdictsFor(path, { name: 'Critic 3' });
  await expect(bringBack([good, misnamed])).rejects.toThrow('was made for Critic 2');
  expect(await readReceived(JSON.parse(good).round, 's1')).toEqual([]);

  expect(await bringBack(verdictsFor(path), await lotOfRoundIn(lot.path))).toMatchObject({
    verdicts: [{ round: rounds[0] }],
    refused: [{ error: expect.stringContaining(`another round, ${rounds[1]}`) }],
  });

  const late = await packBoth();
  await cancelRound(lot, late.rounds[0]);
  const { verdicts, refused } = await bringBack(verdictsFor(late.path));
  expect(refused).toEqual([]);
  expect(late.rounds.map((round) => verdicts.find((each) => each.round === round))).toMatchObject([
    { is_new: true, late: true },
    { is_new: true, late: false },
  ]);
  expect(existsSync(join(other.path, 'reviews', `${late.rounds[1]}-s1-v1.json`))).toBe(true);
});

test("a folder's verdict is a model's that watched nothing, whatever it claims", async () => {
  const round = await newRound();
  const { path } = await writeSeatPacket(lot, { round, output: join(scratch(), 'review') });
  const { packet } = JSON.parse(readFileSync(join(path, 'answer.template.json'), 'utf8'));
  const seat = await openSeat({ round, seat: 's1' }, lots);
  await importVerdicts([{ name: 'answer.json', bytes: bytesFor(seat, { packet, kind: 'human' }) }], lots);
  const [view] = (await cancelRound(lot, round)).verdicts;
  expect([isByModel(view), view.receipt.watched]).toEqual([true, []]);
});

test('sheets of any strip are few, and of bounded size', async () => {
  const size = fc.integer({ min: 16, max: 4096 });
  const property = fc.property(
    size,
    size,
    fc.integer({ min: 1, max: 3 }),
    size,
    (width, height, count, frames) => {
      const { step, perSheet, columns, cell } = planSheets({
        frames,
        panels: Array(count).fill({ width, height }),
      });
      expect(Math.ceil(frames / step / perSheet)).toBeLessThanOrEqual(24);
      expect(columns * cell.width).toBeLessThanOrEqual(1560);
      expect((perSheet / columns) * count * (cell.height + 26)).toBeLessThanOrEqual(1560);
    },
  );
  await fc.assert(property);
});
