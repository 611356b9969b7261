// What whoever opens a round should know about it. Critics never see these.
import type { Expected } from '../../../common/formats/seal.ts';
import { appendsEntry, KINDS } from '../../../common/review/kinds.ts';
import { readHistory } from '../../lots/history.ts';
import type { Lot } from '../../lots/lot.ts';
import { sourceRejection } from '../../lots/source/changes.ts';
import { eventOnRecord } from '../closing/entry.ts';
import { stepCautions } from '../closing/steps.ts';
import { type Pinned, readSubjects, type Subjects } from '../judging/subjects.ts';
import type { NewRound } from './open.ts';
import { repeatedGap } from './same-gap.ts';

type Caution = string | false | null | undefined;

const CANNOT_ACCEPT = 'so this round can gather opinions but cannot accept the take';

export async function cautions(
  lot: Lot,
  pins: Pinned,
  request: NewRound,
  list?: Expected[],
): Promise<string[]> {
  const subjects = await readSubjects(lot, pins);
  const { entries } = await readHistory(lot);
  const { claims } = KINDS[pins.kind];
  return [
    ...(claims.includes('motion')
      ? aboutMotion(lot, subjects)
      : [
          claims.length > 0 &&
            !eventOnRecord(entries, subjects.after) &&
            'No A/B round has settled whether this take shows what happens in the source, so at best its entry will need review.',
        ]),
    sourceRejection(entries) && "The ledger records that this lot's source was rejected.",
    ...(await stepCautions(lot, pins)),
    ...aboutRequest(pins, request),
    ...aboutList(pins, list),
    await repeatedGap(lot, subjects.after.record, pins.kind, request.gap),
  ].filter((caution) => typeof caution === 'string');
}

function aboutMotion(lot: Lot, { before, source }: Subjects): Caution[] {
  return [
    !source &&
      (lot.item.kind === 'batch'
        ? `A batch holds many subjects and has no one source, ${CANNOT_ACCEPT}. Each subject's own lot has its footage.`
        : `The lot has no footage, ${CANNOT_ACCEPT}. An animatic or a blocking pass can serve as footage.`),
    !before && `There is no old take to compare with, ${CANNOT_ACCEPT}.`,
  ];
}

function aboutRequest({ kind }: Pinned, { before, sound, trainEligible, critics }: NewRound): Caution[] {
  const { companions, seats = 1 } = KINDS[kind];
  const round = `A round of kind "${kind}"`;
  return [
    Boolean(before) &&
      !companions.includes('before') &&
      `${round} shows one take, so there is no old take to compare with.`,
    sound && !companions.includes('source') && `${round} is silent.`,
    trainEligible &&
      !appendsEntry(kind) &&
      `${round} makes no ledger entry, so nothing is offered for training.`,
    (critics ?? seats) < seats && `${round} needs ${seats} seats to fill its test.`,
  ];
}

function aboutList({ kind }: Pinned, list: Expected[] = []): Caution[] {
  return [
    list.some(({ accepts }) => accepts.length === 0) &&
      'No action was sealed to mark the answers against, so a person must mark each one after closing.',
    list.length === 1 &&
      KINDS[kind].seals.includes('animals') &&
      'No animal was listed, so only the action is marked.',
  ];
}
