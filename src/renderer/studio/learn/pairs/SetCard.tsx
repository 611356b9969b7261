import type { ReactElement } from 'react';
import type { DataCard } from '../../../../common/formats/data-card.ts';
import {
  type DataSet,
  describeCritics,
  describeTally,
  REASON_WORDS,
} from '../../../../common/learn/pairs.ts';
import { counted } from '../../../../common/words.ts';

const LOTS_NAMED = 4;

export function SetCard({ set, card }: { set: DataSet; card: DataCard }): ReactElement {
  const tally = card[set.id];
  const { found, exported, train, held_out, left_out } = tally;
  const parts = [
    { name: 'train', count: train, words: 'to train on' },
    { name: 'held', count: held_out, words: 'held out' },
    { name: 'train', count: exported - train - held_out, words: 'not split' },
    { name: 'left', count: found - exported, words: 'left out' },
  ].filter(({ count }) => count > 0);
  return (
    <section className="pairs-card" aria-label={set.title}>
      <header>
        <h2>{set.title}</h2>
        <span>{describeTally(set, tally)}</span>
      </header>
      {found > 0 && (
        <>
          <div className="pairs-bar" aria-hidden>
            {parts.map(({ name, count, words }) => (
              <span key={words} className={name} style={{ flexGrow: count }} />
            ))}
          </div>
          <ul className="pairs-key">
            {parts.map(({ name, count, words }) => (
              <li key={words}>
                <span className={name} /> {count} {words}
              </li>
            ))}
          </ul>
        </>
      )}
      {set.id === 'pairs' &&
        exported > 0 &&
        Object.entries(card.critics).map(([kind, counts]) => (
          <p key={kind}>{describeCritics(kind, counts)}</p>
        ))}
      {left_out.length > 0 && (
        <ul className="pairs-reasons" aria-label="Left out">
          {left_out.map(({ reason, count, lots }) => (
            <li key={reason}>
              <b className="figures">{count}</b>
              <span>{REASON_WORDS[reason]}</span>
              <bdi className="quiet">{someOf(lots)}</bdi>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

function someOf(lots: string[]): string {
  const more = lots.length - LOTS_NAMED;
  return lots.slice(0, LOTS_NAMED).join(', ') + (more > 0 ? ` and ${counted(more, 'other')}` : '');
}
