import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { KINDS, ROUND_KINDS } from '../../src/common/review/kinds.ts';
import { isByModel } from '../../src/common/review/packets.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { importVerdicts, returnedAt } from '../../src/main/packets/import.ts';
import { writeSeatPacket } from '../../src/main/packets/seat-packet.ts';
import { cancelRound, closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { smallLot } from '../support/lots.ts';
import { movies, TAGS } from '../support/movies.ts';
import { readNumber } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { sealedSide } from '../support/verdicts.ts';

let lot;

beforeAll(async () => {
  lot = await smallLot();
});

async function pack(request) {
  const { round } = await openRound(lot, request);
  return writeSeatPacket(lot, { round, output: join(scratch(), 'review'), model: 'Model 1' });
}

/** Answers from the schema alone, with the first choice that it offers. */
function answer(folder, claims = {}) {
  const schema = JSON.parse(readFileSync(join(folder, 'answer.schema.json'), 'utf8'));
  const fill = ({ properties, ...shape }) =>
    properties
      ? Object.fromEntries(Object.entries(properties).map(([field, inner]) => [field, fill(inner)]))
      : 'const' in shape
        ? shape.const
        : (shape.enum?.[0] ?? 'yes');
  const isValid = new Ajv2020().compile(schema);
  expect(isValid(JSON.parse(readFileSync(join(folder, 'answer.template.json'), 'utf8')))).toBe(false);
  expect(isValid(fill(schema))).toBe(true);
  writeFileSync(join(folder, 'answer.json'), JSON.stringify({ ...fill(schema), ...claims }));
}

const bringBack = async (folder) => importVerdicts(await returnedAt(folder), async () => lot);

test("sheets show each moment's pictures in the seat's order, and claims of playback count for nothing @long", async () => {
  const { path, round } = await pack({ after: 'new' });
  const { data, info } = await sharp(join(path, 'sheets/01.png'))
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const takes = sealedSide(process.env.SWEATBOX_HOME, round) === 'A' ? ['new', 'old'] : ['old', 'new'];
  const [width, height] = [384, 216];
  for (const [row, name] of [...takes, 'source'].entries()) {
    const cell = { x: 2 * (width + 6), y: 26 + row * (height + 26), width, height };
    expect(readNumber({ ...info, data }, cell)).toEqual({ number: 2, tag: TAGS[name] });
  }

  const whole = { frames_covered: 12, frames_shown: 999, frames_dropped: 0 };
  answer(path, { critic: { name: 'Model 1', kind: 'human' }, watch: { A: whole, B: whole, source: whole } });
  await writeSeatPacket(lot, { round, output: path, model: 'Model 1' });
  await bringBack(path);
  const { verdicts, entry, status, reasons } = await closeRound(lot, round);
  expect([isByModel(verdicts[0]), verdicts[0].receipt.watched]).toEqual([true, []]);
  expect(entry.input.critic.scope).toEqual(['drawing', 'source_comparison', 'model_critic']);
  expect(entry.input.critic.compared_playback).toBeUndefined();
  expect(status).not.toBe('accepted');
  expect(JSON.stringify(reasons)).toContain('folder of stills');
});

test("a folder of someone's own files is not written into @long", async () => {
  const { round } = await openRound(lot, { after: 'new', critics: 2 });
  await expect(writeSeatPacket(lot, { round, output: lot.path })).rejects.toThrow('has other files in it');
});

test('every kind of round can be answered from its folder, which shows no more than the kind does @long', async () => {
  const design = join(scratch(), 'design.json');
  writeFileSync(
    design,
    JSON.stringify({
      word: 'camel',
      drawing: [
        [
          [0, 90, 255],
          [80, 0, 80],
        ],
      ],
    }),
  );
  await createLot(lot.path, { design });
  await addTake(lot, { name: 'keyed', media: (await movies()).third, parent: 'new', keys: [0, 4, 8] });
  for (const kind of ROUND_KINDS) {
    const { seals, companions, isFirstImpression = false } = KINDS[kind];
    const expected = Object.fromEntries(
      seals.map((item) => [item, { action: 'kneels', animals: 'camel' }[item]]),
    );
    const questions = [{ text: 'Is the weight right?', type: 'yes_no' }];
    const { path, round } = await pack({ after: 'keyed', kind, expected, questions });
    const files = readdirSync(path);
    const told = ['README.md', 'answer.schema.json', 'answer.template.json']
      .map((name) => readFileSync(join(path, name)))
      .join();
    expect(told).not.toMatch(/keyed|kneels|camel|walk|Animator/);
    expect(told.includes('weight')).toBe(!isFirstImpression);
    expect(files.includes('more-questions.md')).toBe(isFirstImpression);
    expect(files.includes('doodle.png')).toBe(companions.includes('design'));
    answer(path);
    await bringBack(path);
    expect((await cancelRound(lot, round)).verdicts).toHaveLength(1);
  }
});
