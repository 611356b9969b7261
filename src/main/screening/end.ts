// Closing a screening, or taking it or some of its shots back. Each can be run again after a crash.

import { rm } from 'node:fs/promises';
import type { ScreenedShot } from '../../common/formats/screening.ts';
import { Refusal } from '../../common/refusal.ts';
import { shotLabel } from '../../common/review/index.ts';
import type { Work } from '../../common/work.ts';
import type { Lot } from '../lots/index.ts';
import { cancelRound, closeRound } from '../review/index.ts';
import { roundAllows, roundState, roundStatus } from '../rounds/index.ts';
import { attemptEach } from './attempts.ts';
import {
  changing,
  fileOf,
  lotOf,
  readScreening,
  type Screening,
  type ScreeningAddress,
  saveScreening,
} from './record.ts';
import { requireOpened } from './seating.ts';
import { viewScreening } from './view.ts';

/** Resolves to why each round that is still open could not be closed. */
export async function closeScreening(
  address: ScreeningAddress,
  waive?: string,
  work: Work = {},
): Promise<string[]> {
  const { shots } = requireOpened(await readScreening(address));
  const { state, shots: rounds, people } = await viewScreening(address);
  const isAnyoneOut = people.some(({ invitation }) => invitation && invitation.state !== 'revoked');
  if (state === 'open' && isAnyoneOut && rounds.every(({ answered }) => answered === 0)) {
    throw new Refusal(
      `"${address.name}" has no verdict yet, so closing would cancel every round. Wait for the critics and import any packets' replies, or cancel the screening.`,
    );
  }
  const close = async (shot: Required<ScreenedShot>, inner: Work): Promise<void> => {
    const lot = await lotOf(address, shot);
    if (roundAllows(await roundState(lot, shot.round), 'close'))
      await closeRound(lot, shot.round, { waive, stopWaiting: true }, inner);
  };
  const attempts = await attemptEach(shots, 'Measuring the takes and closing the rounds', close, work);
  return attempts.flatMap(({ item, problem }) => (problem ? `${shotLabel(item)}: ${problem}` : []));
}

/** Cancels every round, which ends every link and packet. The screening can then be changed and opened anew. */
export function cancelScreening(address: ScreeningAddress): Promise<Screening> {
  return changing(address, async () => withdraw(await readScreening(address)));
}

/** Takes shots out before anyone is seated. With none left, the screening is gone. Lots stay. */
export function removeShots(address: ScreeningAddress, lots: string[]): Promise<void> {
  return changing(address, async () => {
    const screening = await readScreening(address);
    const { shots } = screening.record;
    const staying = shots.filter(({ lot }) => !lots.includes(lot));
    if (staying.length === shots.length) return;
    if (shots.every(({ round }) => round)) {
      throw new Refusal(
        `"${address.name}" has been opened, so its shots are fixed. Cancel it to start again.`,
      );
    }
    const { record } = await withdraw(screening);
    record.shots = record.shots.filter(({ lot }) => !lots.includes(lot));
    await (staying.length > 0 ? saveScreening({ ...address, record }) : rm(fileOf(address)));
  });
}

/** The terms stay in the record, for the studio's form to start from. */
export async function withdraw(screening: Screening): Promise<Screening> {
  const { opened_at: _, ...record } = screening.record;
  const open: [Lot, string][] = [];
  for (const shot of record.shots) {
    if (!shot.round) continue;
    const lot = await lotOf(screening, shot);
    const { state } = await roundStatus(lot, shot.round);
    if (!roundAllows(state, 'cancel'))
      throw new Refusal(
        `"${screening.name}" has closed rounds, which stand. Make a new screening of its lots.`,
      );
    if (state === 'open') open.push([lot, shot.round]);
  }
  for (const [lot, round] of open) await cancelRound(lot, round);
  const draft = {
    ...screening,
    record: { ...record, shots: record.shots.map(({ round: _, ...shot }) => shot) },
  };
  await saveScreening(draft);
  return draft;
}
