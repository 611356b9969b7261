import type { Command } from 'commander';
import { Refusal } from '../../../common/refusal.ts';
import type { Ruling } from '../../review/marking/by-hand.ts';
import { type OutputFlags, print, product } from '../command.ts';
import { describeResults } from '../text/rounds.ts';

interface MarkFlags extends OutputFlags, Pick<Ruling, 'confirm' | 'note'> {
  round?: string;
  by?: string;
  named?: Ruling['marks'];
  missed?: Ruling['marks'];
}

export function addMarkingCommand(command: Command): void {
  command
    .option('--named <SEAT:ITEM>', 'count it as named, such as s2:camel or s1:action', marking('named'))
    .option('--missed <SEAT:ITEM>', 'count it as missed', marking('missed'))
    .option('--confirm', 'agree with every other mark that is not in doubt')
    .option('--by <WHO>', "who marks (default: the system's user)")
    .option('--note <TEXT>', 'why')
    .action(async (folder: string, flags: MarkFlags) => {
      const { named = [], missed = [], confirm, note, by } = flags;
      const marks = [...named, ...missed];
      if (marks.length === 0 && !confirm)
        throw new Refusal('Give --named, --missed or --confirm. "sweatbox review results" shows the marks.');
      const { openLot, lastMarkedRound, markByHand } = await product();
      const lot = await openLot(folder);
      const results = await markByHand(lot, flags.round ?? (await lastMarkedRound(lot)), {
        by,
        marks,
        confirm,
        note,
      });
      print(flags, results, describeResults(results));
    });
}

function marking(outcome: 'named' | 'missed'): (text: string, earlier: Ruling['marks']) => Ruling['marks'] {
  return (text, earlier = []) => {
    const [, seat, item] = /^([^:]+):(.+)$/.exec(text) ?? [];
    if (seat && item) return [...earlier, { seat, item, outcome }];
    throw new Refusal(`"${text}" is not a seat and an item. Give one such as s2:camel or s1:action.`);
  };
}
