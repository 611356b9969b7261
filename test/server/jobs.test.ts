import { expect, test, vi } from 'vitest';
import { Refusal } from '../../src/common/refusal.ts';
import { Jobs, MOST_ENDED_JOBS } from '../../src/main/server/jobs.ts';

const order = (request) => ({
  request,
  label: request,
  subject: 'walk',
  touches: [],
  describe: (text) => ({ text }),
});

const untilStopped = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

test('asking twice joins the job, unless it has been stopped', async () => {
  const jobs = new Jobs(() => {});
  const work = vi.fn(untilStopped);
  const first = jobs.startJob(order('same'), work);
  expect(jobs.startJob(order('same'), work)).toBe(first);
  expect(jobs.startJob(order('other'), work)).not.toBe(first);
  jobs.stop(first.view.id);
  expect(jobs.startJob(order('same'), work)).not.toBe(first);
  expect(work).toHaveBeenCalledTimes(3);
  await jobs.stopAll();
  expect(jobs.list()).toEqual([]);
});

test('an outcome is kept only if nobody saw it, and only the latest are', async () => {
  const jobs = new Jobs(() => {});
  const outcomes = () => jobs.list().map(({ outcome }) => outcome);
  const seen = jobs.startJob(order('seen'), async () => 'made');
  seen.run.followers.add(() => {});
  await seen.run.ended;
  await jobs.startJob(order('refused'), () => Promise.reject(new Refusal('No room.'))).run.ended;
  expect(outcomes()).toEqual([{ problems: ['No room.'] }]);
  const texts = Array.from({ length: MOST_ENDED_JOBS }, (_, index) => String(index));
  for (const text of texts) await jobs.startJob(order(text), async () => text).run.ended;
  expect(outcomes()).toEqual(texts.map((text) => ({ text })));
});
