// The synthetic demo: real lots, made by the same functions as anyone's, each with a round left open.
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Work } from '../../common/work.ts';
import { addTake, createLot, lotAt } from '../lots/index.ts';
import { openRound } from '../review/index.ts';
import { roundIds } from '../rounds/index.ts';
import { cachePath, homePath, oneAtATime, runInWorker } from '../system/index.ts';
import type { RenderedShot } from './demo-art.worker.ts';
import { hasFilm, makeFilm } from './film.ts';
import { DEMO_AUTHOR, DEMO_SHOTS, type DemoShot } from './shots.ts';

export function demoFolder(): string {
  return homePath('demo');
}

/** The shots that have no lot yet, or one that was interrupted before its round opened. */
async function undrawnShots(): Promise<DemoShot[]> {
  const undrawn: DemoShot[] = [];
  for (const shot of DEMO_SHOTS) {
    const lot = await lotAt(folderOf(shot));
    if (!lot || (await roundIds(lot)).length === 0) undrawn.push(shot);
  }
  return undrawn;
}

/** How many steps are left: a lot each, and one for the film. */
export async function undrawnParts(): Promise<number> {
  return (await undrawnShots()).length + Number(!hasFilm(demoFolder()));
}

/** One lot at a time, so that a newcomer can begin on the first while the others wait. */
export function drawNextShot({ signal, report }: Work = {}): Promise<void> {
  return oneAtATime('demo', async () => {
    const undrawn = await undrawnShots();
    if (undrawn.length < DEMO_SHOTS.length && !hasFilm(demoFolder())) {
      report?.({ label: "Drawing the demo's film", done: 0, total: null });
      return makeFilm(demoFolder(), DEMO_SHOTS.map(folderOf), { signal });
    }
    const [shot] = undrawn;
    if (!shot) return;
    report?.({ label: `Drawing the demo's ${shot.category}`, done: 0, total: null });
    await makeLot(shot, { signal });
  });
}

export async function ensureDemo(work?: Work): Promise<string> {
  if ((await undrawnShots()).length === DEMO_SHOTS.length) await drawNextShot(work);
  return demoFolder();
}

function folderOf(shot: DemoShot): string {
  return join(demoFolder(), `sc${DEMO_SHOTS.indexOf(shot) + 1}-${shot.id}`);
}

async function makeLot(shot: DemoShot, work: Work): Promise<void> {
  const { id, title, category, repair } = shot;
  const easel = cachePath('easel', id);
  await mkdir(easel, { recursive: true });
  try {
    const { footage, masks, design, camera, flawed, repaired } = await renderShot(shot, easel, work);
    const about = { title, category, synthetic: true };
    const { lot } = await createLot(folderOf(shot), { source: footage, masks, design, ...about }, work);
    for (const [{ frames, poses, keys }, lineage] of [
      [flawed, { name: 'first-pass' }],
      [repaired, { name: 'second-pass', parent: 'first-pass', ...repair }],
    ] as const) {
      await addTake(lot, { media: frames, poses, camera, keys, author: DEMO_AUTHOR, ...lineage }, work);
    }
    await openRound(lot, { after: 'second-pass' }, work);
  } finally {
    await rm(easel, { recursive: true, force: true });
  }
}

/** Writes a shot's footage, masks, doodle and two takes under `folder`, at 24 frames a second. */
export function renderShot(shot: DemoShot, folder: string, work: Work = {}): Promise<RenderedShot> {
  work.report?.({ label: `Drawing the ${shot.category}`, done: 0, total: null });
  return runInWorker('demo-art', { shot, folder }, work.signal);
}
