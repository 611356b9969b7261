// Small real lots, and critics who answer them without a browser.

import { join } from 'node:path';
import { vi } from 'vitest';
import { framesPerSecond } from '../../src/common/rate.ts';
import { framesToWatch } from '../../src/common/review/sitting.ts';
import { inspectLot } from '../../src/main/catalog/inspection.ts';
import { viewLot } from '../../src/main/catalog/lot-view.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { findSeat, showStrip } from '../../src/main/seats/seats.ts';
import { takeVerdict } from '../../src/main/seats/verdicts.ts';
import { movies } from './movies.ts';
import { scratch } from './scratch.ts';
import { verdictBytes } from './verdicts.ts';

/** A lot with the take "old" and its revision "new", both by "The Animator". */
export async function smallLot({ folder = scratch(), name = 'walk', source = true } = {}) {
  const media = await movies();
  const { lot } = await createLot(join(folder, name), { source: source ? media.source : undefined });
  await addTake(lot, { name: 'old', media: media.old, author: 'The Animator' });
  await addTake(lot, { name: 'new', media: media.new, author: 'The Animator', parent: 'old' });
  return lot;
}

export const viewOf = async ({ path }, options) => viewLot(await inspectLot(path, options));

export function seatOf(lot, status, index = 0) {
  return findSeat(status.seats[index].link.split('/')[2], async () => lot);
}

/** Moves this process's clock on by a whole viewing, in place of sitting through it. */
export function letViewingPass({ strip }) {
  vi.setSystemTime(Date.now() + (framesToWatch(strip) / framesPerSecond(strip.fps)) * 1000);
}

/** Watches, then answers. `prefers` is "after", "before" or "same"; `after` overrides answers about that take. */
export async function answer(lot, status, index = 0, opinion = {}) {
  const seat = await seatOf(lot, status, index);
  await showStrip(seat);
  letViewingPass(seat.round);
  const bytes = bytesFor(seat, { name: `Critic ${index + 1}`, ...opinion });
  return { ...(await takeVerdict(seat, bytes)), bytes };
}

export function bytesFor({ round, sealed }, opinion = {}) {
  const roles = ['A', round.before && 'B', round.source && 'source'].filter(Boolean);
  const strip = { ...round.strip, panels: roles.map((role) => ({ role })) };
  return verdictBytes(
    { round: round.id, seat: sealed.id, strip },
    { afterSide: sealed.after_side, ...opinion },
  );
}
