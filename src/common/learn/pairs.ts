// The words of a data card, which the terminal, the studio and the card itself share.
import type { CriticCounts, DataCard, Reason, Tally } from '../formats/data-card.ts';
import { counted } from '../words.ts';

export interface SplitChoice {
  seed: string;
  heldOutPercent: number;
}

export type ExportedPairs = DataCard & { path: string };

export const DEFAULT_SPLIT: SplitChoice = { seed: '1', heldOutPercent: 20 };

/** In the order in which a card lists them. */
export const REASON_WORDS: Record<Reason, string> = {
  synthetic: 'Synthetic or demo material',
  faulty_ledger: 'The ledger has a fault',
  unreadable_lot: 'The lot cannot be read',
  altered_evidence: 'Evidence is changed or missing',
  duplicate: 'Exported from another copy',
  open_round: 'The round is still open',
  cancelled_round: 'The round was cancelled',
  catch_trial: 'A catch trial',
  no_receipt: 'A review with no receipt',
  not_a_comparison: 'The round did not show two takes and a source',
  corrected: 'The critic corrected it',
  folder_packet: 'From a folder of stills',
  not_independent: 'The critic is not independent',
  not_watched: 'The critic did not watch all three',
  unknown_signer: 'Signed by a studio that is not trusted',
  not_accepted: 'Not accepted',
  not_offered: 'Not offered for training',
  overturned: 'A later entry overturned it',
};

export const SETS = [
  { id: 'episodes', title: 'Episodes', from: ['ledger entry', 'ledger entries'] },
  { id: 'pairs', title: 'Preference pairs', from: ['verdict', 'verdicts'] },
  { id: 'warm_start', title: 'Warm start', from: ['episode', 'episodes'] },
] as const;

export type DataSet = (typeof SETS)[number];

/** "3 of 5 verdicts". */
export function describeTally({ from: [one, many] }: DataSet, { exported, found }: Tally): string {
  return `${exported.toLocaleString('en')} of ${counted(found, one, many)}`;
}

export function describeCritics(kind: string, counts: CriticCounts): string {
  const { critics, pairs, after, before, same } = counts;
  if (pairs === 0) return `No pairs from ${kind} critics.`;
  const votes = `${after} for the new take, ${before} for the old, ${same} tied`;
  return `${counted(pairs, 'pair')} from ${counted(critics, `${kind} critic`)}: ${votes}.`;
}

export function describeSplit({ split, episodes }: DataCard): string {
  if (split.groups === 0) return 'The data cannot be split: there is nothing to export.';
  if (!split.is_possible)
    return 'The data cannot be split: a shared source, doodle or take links every episode. Add a lot with other footage and another character.';
  return `${counted(split.groups, 'group')} that share no source, doodle or take: ${counted(episodes.train, 'episode')} to train on, and ${episodes.held_out} held out.`;
}
