// Every round of a lot, with the number of verdicts that it holds.
import type { Round } from '../../../common/formats/round.ts';
import { sum } from '../../../common/statistics.ts';
import type { Reading } from '../../catalog/reading.ts';
import { type Hashed, type Lot, namesIn } from '../../lots/lot.ts';
import { reviewFiles } from '../../lots/public/reviews.ts';
import { REVIEWS, readReveal, readRound, roundIds } from '../../review/rounds.ts';
import { unlessRefused } from '../../system/errors.ts';

export interface Docket {
  /** A round that cannot be read is null. */
  rounds: Map<string, { round: Hashed<Round> | null; verdicts: number }>;
  /** Other tools' reviews. */
  unreceipted: number;
  verdicts: number;
}

const VERDICT_FILE = /^((r\d{8}-[0-9a-f]{8})-[a-z0-9-]+)\.json$/;

/** Verdicts are counted by name, since an open round's are sealed. One that a reveal lists counts even if it is lost. */
export async function readDocket(reading: Reading): Promise<Docket> {
  const { lot } = reading;
  const names = (await reading.attempt(namesIn(lot, REVIEWS))) ?? [];
  const filed = Map.groupBy(names, (name) => VERDICT_FILE.exec(name)?.[2]);
  const ids = new Set([...((await reading.attempt(roundIds(lot))) ?? []), ...filed.keys()]);
  const rounds: Docket['rounds'] = new Map();
  for (const id of [...ids].filter((each) => each !== undefined).sort()) {
    const verdicts = new Set([...(filed.get(id) ?? []), ...(await listedFiles(lot, id))]).size;
    rounds.set(id, { round: await unlessRefused(readRound(lot, id)), verdicts });
  }
  const unreceipted = (await reading.attempt(reviewFiles(lot)))?.length ?? 0;
  return {
    rounds,
    unreceipted,
    verdicts: unreceipted + sum([...rounds.values()].map((each) => each.verdicts)),
  };
}

async function listedFiles(lot: Lot, round: string): Promise<string[]> {
  const reveal = await unlessRefused(readReveal(lot, round));
  return reveal?.record.verdicts.map(({ id }) => `${id}.json`) ?? [];
}
