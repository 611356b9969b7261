import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runInWorker } from '../../src/main/system/workers.ts';

test('work that is cancelled while its answer is on the way brings nothing down', async () => {
  const paper = { grey: { data: new Uint8Array(64 * 64).fill(255), width: 64, height: 64 }, name: 'paper' };
  for (let round = 0; round < 4; round++) {
    await runInWorker('trace', paper);
    const stop = new AbortController();
    const late = runInWorker('trace', paper, stop.signal);
    for (let turn = 0; turn < 5; turn++) await null;
    // The worker answers while this thread is held.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    stop.abort();
    await expect(late).rejects.toThrow('aborted');
    await sleep(20);
  }
});
