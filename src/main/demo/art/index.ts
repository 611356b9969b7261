// The demo's pictures, all drawn by this code.
import type { Work } from '../../../common/work.ts';
import { runInWorker } from '../../system/workers.ts';
import type render from './demo-art.worker.ts';
import type { RenderedShot } from './demo-art.worker.ts';
import type { DemoShot } from './shots.ts';

export type { RenderedShot } from './demo-art.worker.ts';
export { DEMO_SHOTS, type DemoShot } from './shots.ts';

/** Writes a shot's footage, masks, doodle and two takes under `folder`, at 24 frames a second. */
export function renderShot(shot: DemoShot, folder: string, work: Work = {}): Promise<RenderedShot> {
  work.report?.({ label: `Drawing the ${shot.category}`, done: 0, total: null });
  return runInWorker<typeof render>('demo-art', { shot, folder }, work.signal);
}
