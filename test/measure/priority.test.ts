import { globSync, readFileSync, renameSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { TESTS } from '../../src/common/measure/index.ts';
import { Measurer } from '../../src/main/measure/background.ts';
import { readResults } from '../../src/main/measure/store.ts';
import { runFfmpeg } from '../../src/main/media/ffmpeg/run.ts';
import { atLowPriority } from '../../src/main/system/priority.ts';
import { smallLot } from '../support/lots.ts';

const canTell = process.platform === 'linux' && getPriority() < 10;
const tasks = () => globSync('/proc/self/task/*');
const nicenessOf = (task) => Number(readFileSync(`${task}/stat`, 'utf8').split(') ')[1].split(' ')[16]);

test.runIf(canTell)('a new take is measured on threads of low priority, with no browser', async () => {
  const measurer = new Measurer();
  const lot = await smallLot();
  expect(tasks().map(nicenessOf)).not.toContain(10);
  await measurer.notice(lot, 'new');
  await vi.waitUntil(() => !measurer.stateOf(lot, 'new').measuring, { timeout: 120_000 });
  expect(
    tasks()
      .map(nicenessOf)
      .some((niceness) => niceness >= 10),
  ).toBe(true);
  expect(getPriority()).toBeLessThan(10);
  const ids = (await readResults(lot, 'new')).map(({ id }) => id);
  expect([ids.includes('G1'), ids.includes('S4')]).toEqual([true, false]);
});

test('a take that was removed while it was measured is measured once it is put back', async () => {
  const measurer = new Measurer();
  const lot = await smallLot();
  const [place, away] = [join(lot.path, 'takes/new'), join(lot.path, 'away')];
  const ask = () => measurer.ask(lot, 'new', { tests: TESTS.filter(({ id }) => id === 'G1') });
  const ended = () => vi.waitUntil(() => !measurer.stateOf(lot, 'new').measuring, { timeout: 120_000 });
  await ask();
  renameSync(place, away);
  await ended();
  expect(measurer.stateOf(lot, 'new').error).not.toBeNull();
  renameSync(away, place);
  await ask();
  await ended();
  expect(measurer.stateOf(lot, 'new').error).toBeNull();
  expect((await readResults(lot, 'new')).map(({ id }) => id)).toEqual(['G1']);
});

test.runIf(canTell)('ffmpeg gives way only while nobody waits for it', async () => {
  const priorityWhile = async (isLow) => {
    let priority;
    // It is asked for its input once it is running.
    async function* from() {
      const [child] = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim().split(' ');
      priority = getPriority(Number(child));
      yield Buffer.alloc(4);
    }
    const inputs = [{ options: ['-f', 'rawvideo', '-pix_fmt', 'gray', '-s', '2x2'], from: from() }];
    const outputs = [{ options: ['-f', 'null'], to: null }];
    await atLowPriority(
      () => isLow,
      () => runFfmpeg({ inputs, outputs }),
    );
    return priority;
  };
  expect([await priorityWhile(true), await priorityWhile(false)]).toEqual([10, getPriority()]);
});
