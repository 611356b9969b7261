// The data card for a person, as Markdown.
import type { DataCard } from '../../../common/formats/data-card.ts';
import {
  describeCritics,
  describeSplit,
  describeTally,
  REASON_WORDS,
  SETS,
} from '../../../common/learn/pairs.ts';
import { counted } from '../../../common/words.ts';

const ABOUT = `| File | A line is | Schema |
| --- | --- | --- |
| episodes.jsonl | a state, one repair action and the next state | episode.schema.json |
| pairs-human.jsonl, pairs-model.jsonl | one critic's blind choice between two takes | preference-pair.schema.json |
| warm-start.jsonl | an episode that was accepted and offered for training | episode.schema.json |

card.json has these counts for a program. Pictures are named by hash, and stay in their lots.`;

const LIMITS = `- Nothing here is a reward, and nothing was trained on it. What was not found out is "unknown" or null.
- Only the warm start was offered for training by those who opened its rounds.
- Rights are what each lot says of its footage. Nobody has checked them.
- A receipt shows which studio vouches for a verdict. It cannot show who the critic was, or that they looked.
- Critics have pseudonyms, but their notes are as they typed them.
- Footage or drawings that were encoded again under another name, with another doodle, may be on both sides.`;

export function cardText(card: DataCard): string {
  const sets = SETS.flatMap((set) => {
    const tally = card[set.id];
    const rows = tally.left_out.map(
      ({ reason, count, lots }) => `| ${REASON_WORDS[reason]} | ${count} | ${plain(lots.join(', '))} |`,
    );
    const sides = card.split.is_possible
      ? `: ${tally.train} to train on, and ${tally.held_out} held out`
      : '';
    return [
      `## ${set.title}`,
      `${describeTally(set, tally)}${sides}.`,
      set.id === 'pairs' && bullets(Object.entries(card.critics).map((each) => describeCritics(...each))),
      rows.length > 0 && ['| Left out | Count | Lots |', '| --- | --- | --- |', ...rows].join('\n'),
    ];
  });
  const faults = card.faults.map(({ lot, message }) => plain(`${lot}: ${message}`));
  const parts = [
    '# Data card',
    `Sweatbox made this from the ledgers of ${counted(card.lots, 'lot')}.`,
    ABOUT,
    ...sets,
    '## The split',
    `${describeSplit(card)} The seed was ${plain(card.split.seed)}, and ${card.split.held_out_percent}% was asked for.`,
    faults.length > 0 && `## Faults\n\n${bullets(faults)}`,
    card.warnings.length > 0 && `## Warnings\n\n${bullets(card.warnings)}`,
    `## Limits\n\n${LIMITS}`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

/** Users' text stays text. */
function plain(text: string): string {
  return text.replace(/[\\`*_[\]<>|&#~]/g, '\\$&').replace(/\p{Cc}/gu, ' ');
}
