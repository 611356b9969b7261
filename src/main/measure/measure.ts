// Runs tests on a take, and stores what they find.

import { sep } from 'node:path';
import type { Result } from '../../common/formats/measurements.ts';
import type { Drawing, Point } from '../../common/geometry.ts';
import { TESTS, type TestEntry } from '../../common/measure/index.ts';
import { framesPerSecond } from '../../common/rate.ts';
import type { Work } from '../../common/work.ts';
import { type Lot, type OpenTake, openWithKeys, readAlignment, requireTake } from '../lots/index.ts';
import { runInWorker, together, userMessage } from '../system/index.ts';
import { scaleOf } from '../vision/index.ts';
import { type Finding, isLack, notApplicable, notRun } from './finding.ts';
import { SUPPLIERS } from './parts/suppliers.ts';
import type { Parts } from './specimen.ts';
import { type Inputs, inputReader, isStale, mediaStamp, readResults, saveResults } from './store.ts';
import type { OpenTestedTake, TestedTake } from './tested-take.ts';

export interface MeasureOptions extends Partial<Pick<TestedTake, 'reference' | 'model' | 'alignment'>> {
  /** Ids. All the tests unless given. */
  only?: string[];
  /** Keeps each stored result that is not stale. */
  reuse?: boolean;
}

const PAINTED = notApplicable('This is a test of clean line art, and the take is paint or rough pencil.');

export async function subjectOf(lot: Lot, take: string, options: MeasureOptions = {}): Promise<TestedTake> {
  const { reference, model, alignment = await readAlignment(lot) } = options;
  return { lot, known: await requireTake(lot, take), alignment, reference, model };
}

export async function measureTake(
  lot: Lot,
  take: string,
  options: MeasureOptions = {},
  work: Work = {},
): Promise<Result[]> {
  const tested = await subjectOf(lot, take, options);
  const { name } = tested.known;
  const tests = TESTS.filter(({ id }) => options.only?.includes(id) ?? true);
  const stored = options.reuse ? await readResults(lot, name) : [];
  const inputsOf = inputReader(tested);
  // Inputs are read first, so that one that changes during the run leaves its result stale.
  const inputs = await Promise.all(tests.map((test) => inputsOf(test)));
  let opening: Promise<OpenTestedTake> | undefined;
  const results = await together(
    tests,
    async (test, signal, index) => {
      const now = inputs[index] ?? {};
      const kept = stored.find((result) => result.id === test.id && !isStale(result, now));
      // A test that failed to run is always tried again.
      if (kept && !kept.inputs.media) return kept;
      opening ??= openSubject(tested, { ...work, signal });
      return runTest(test, await opening, now, signal);
    },
    work.signal,
  );
  if (opening) await saveResults(lot, name, results);
  return results;
}

/** Runs tests on other pictures in the take's place, and stores nothing. */
export function tryTests(
  tested: TestedTake,
  standIn: OpenTake,
  tests: readonly TestEntry[],
  work: Work,
): Promise<Result[]> {
  const opened = withTake(tested, standIn, work);
  return together([...tests], (test, signal) => runTest(test, opened, {}, signal), work.signal);
}

export async function openSubject(tested: TestedTake, work: Work): Promise<OpenTestedTake> {
  return withTake(tested, await openWithKeys(tested.lot, tested.known.name, work), work);
}

function withTake(tested: TestedTake, take: OpenTake, work: Work): OpenTestedTake {
  const { width, height, frames, fps, firstNumber, keys } = take.clip;
  const scale = scaleOf(take.clip);
  const facts = {
    width,
    height,
    frames,
    fps: framesPerSecond(fps),
    firstNumber,
    keys,
    isCycle: take.cycle,
    scale,
  };
  const supplied = new Map<keyof Parts, Promise<unknown>>();
  const supply = async (name: keyof Parts): Promise<unknown> =>
    SUPPLIERS[name]
      .supply(opened, work)
      .catch((error: unknown) => explainFailure(error, tested.lot, work.signal));
  const part = (name: keyof Parts): unknown =>
    supplied.get(name) ?? supplied.set(name, supply(name)).get(name);
  const opened: OpenTestedTake = { ...tested, take, facts, part: part as OpenTestedTake['part'] };
  work.report?.({ label: `Measuring "${take.name}"`, done: 0, total: null });
  return opened;
}

/** Once a part is lacking, those after it have no bearing, and so are not among the result's inputs. */
async function runTest(
  test: TestEntry,
  tested: OpenTestedTake,
  now: Inputs,
  signal: AbortSignal,
): Promise<Result> {
  const specimen = { take: tested.facts };
  const inputs: Inputs = { take: now.take ?? null };
  const conclude = async (finding: Finding): Promise<Result> => {
    if (isLack(finding) && finding.isFailure) inputs.media = await mediaStamp(tested);
    return toResult(test, finding, inputs);
  };
  if (test.line_art) {
    const scene = await tested.part('scene');
    if (!isLack(scene) && scene.isPainted) return conclude(PAINTED);
  }
  for (const name of test.uses as (keyof Parts)[]) {
    inputs[name] = now[name] ?? null;
    const part = await tested.part(name);
    if (isLack(part)) return conclude(part);
    Object.assign(specimen, { [name]: part });
  }
  const examining = runInWorker('examine', { test, specimen }, signal);
  return conclude(await examining.catch((error: unknown) => explainFailure(error, tested.lot, signal)));
}

/** A bug in one test must not withhold the others, or keep a round from closing. */
function explainFailure(error: unknown, lot: Lot, signal?: AbortSignal): Finding {
  signal?.throwIfAborted();
  const message = userMessage(error);
  if (message === null) console.error(error);
  const reason = message ?? `The test broke, which is a bug in Sweatbox: ${error}`;
  // Results travel with the lot, so they do not say where it was kept.
  return { ...notRun(reason.replaceAll(lot.path + sep, '')), isFailure: true };
}

/** A finding as it is stored. What is only drawn is rounded, which makes the file a third of the size. */
function toResult({ id, unit, bar }: TestEntry, finding: Finding, inputs: Inputs): Result {
  const { status, summary, details = {}, worst_frame = null, plot, overlay } = finding;
  const result: Result = { id, status, value: null, unit, summary, worst_frame, details, inputs };
  if (plot) result.plot = { ...plot, points: plot.points.map((point) => rounded(point, 4)) };
  if (overlay) result.overlay = overlay.map(withRoundedStrokes);
  if (isLack(finding)) return { ...result, ...(finding.needs && { needs: finding.needs }) };
  const { value, warnings, doodles } = finding;
  return {
    ...result,
    value,
    bar: finding.bar ?? bar,
    ...(warnings?.length && { warnings }),
    ...(doodles && { doodles: doodles.map(withRoundedStrokes) }),
  };
}

function withRoundedStrokes<T extends { strokes: Drawing }>(shape: T): T {
  return { ...shape, strokes: shape.strokes.map((stroke) => stroke.map((point) => rounded(point, 1))) };
}

function rounded([x, y]: Point, places: number): Point {
  return [Number(x.toFixed(places)), Number(y.toFixed(places))];
}
