// An ended round's verdicts, each held to its receipt and to what the round sealed.

import type { Reveal } from '../../common/formats/reveal.ts';
import type { Round } from '../../common/formats/round.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Trust } from '../../common/review/index.ts';
import type { Citation, Hashed, Lot } from '../lots/index.ts';
import { canonicalJson, checkSignature } from '../system/index.ts';
import { readReveal, roundState } from './life.ts';
import {
  commitmentOf,
  readReceipt,
  readRound,
  readVerdict,
  receiptFile,
  revealFile,
  verdictFile,
} from './records.ts';
import type { SignedVerdict } from './tally.ts';
import { type Tally, tally } from './tally.ts';

export interface CheckedVerdict extends SignedVerdict {
  trust: Trust;
  evidence: Citation[];
}

export interface EndedRound {
  round: Hashed<Round>;
  reveal: Hashed<Reveal>;
  /** Counted or not. */
  signed: CheckedVerdict[];
  tally: Tally;
}

/** A file of an ended round that is missing, or is not what the round's other files say. */
export class AlteredEvidence extends Refusal {
  readonly file: string;

  constructor(file: string, cause: string, remedy = 'Restore it from a copy of the lot.') {
    super(`${file} ${cause}. ${remedy}`);
    this.file = file;
  }
}

/** One verdict of an ended round with its receipt, once each is shown to agree with the other and the round. */
export async function readSignedVerdict(
  lot: Lot,
  round: Hashed<Round>,
  reveal: Reveal,
  { id, sha256 }: Reveal['verdicts'][number],
  trustedKeys: string[],
): Promise<CheckedVerdict> {
  const [verdict, receipt] = await Promise.all([readVerdict(lot, id), readReceipt(lot, id)]);
  if (!verdict) throw new AlteredEvidence(verdictFile(id), 'is missing');
  if (!receipt) {
    const wasCutShort = (await roundState(lot, reveal.round)) === 'closing';
    const remedy = `Closing round ${reveal.round} was cut short. Close it again to finish.`;
    throw new AlteredEvidence(receiptFile(id), 'is missing', wasCutShort ? remedy : undefined);
  }
  const signed = receipt.record;
  const { signature, ...facts } = signed;
  const trust = await checkSignature(canonicalJson(facts), signature, trustedKeys);
  if (trust === 'invalid' || signed.verdict !== id) {
    throw new AlteredEvidence(receipt.file, 'has changed since it was signed');
  }
  if (signed.sha256 !== verdict.sha256)
    throw new AlteredEvidence(verdict.file, 'is not what the critic sent');
  if (signed.round_sha256 !== round.sha256)
    throw new AlteredEvidence(round.file, 'has changed since it was opened');

  const seat = reveal.seats.find((each) => each.id === signed.seat);
  const promised = round.record.seats.find((each) => each.id === signed.seat)?.commitment;
  const isKept = seat?.after_side === signed.after_side && commitmentOf(round.record.id, seat) === promised;
  if (!isKept || sha256 !== verdict.sha256) {
    throw new AlteredEvidence(revealFile(reveal.round), 'does not agree with the round and its receipts');
  }
  return { verdict: verdict.record, receipt: signed, trust, evidence: [verdict, receipt] };
}

/** Null while the round is open. */
export async function readEndedRound(
  lot: Lot,
  id: string,
  trustedKeys: string[] = [],
): Promise<EndedRound | null> {
  const reveal = await readReveal(lot, id);
  if (!reveal) return null;
  const round = await readRound(lot, id);
  const signed: CheckedVerdict[] = [];
  for (const listed of reveal.record.verdicts)
    signed.push(await readSignedVerdict(lot, round, reveal.record, listed, trustedKeys));
  const { models_apart } = reveal.record;
  return { round, reveal, signed, tally: tally(signed, { ...round.record, models_apart }) };
}

/** `found` is the file's hash now, or null where it is gone. */
export function requireAsCited({ file, sha256 }: Citation, found: string | null): void {
  if (found !== sha256)
    throw new AlteredEvidence(file, found ? 'has changed since it was recorded' : 'is missing');
}
