import { type ReactElement, type SubmitEvent, useEffect, useState } from 'react';
import type { DataCard } from '../../../../common/formats/data-card.ts';
import { DEFAULT_SPLIT, describeSplit, SETS } from '../../../../common/learn/pairs.ts';
import { InputField } from '../../../ui/Field.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { typedIn } from '../../forms/TaskDialog.tsx';
import { runTask } from '../../server.ts';
import { TaskState } from '../../TaskState.tsx';
import { useTask } from '../../useTask.ts';
import { ExportPairsDialog } from './ExportPairsDialog.tsx';
import { SetCard } from './SetCard.tsx';
import './pairs.css';

/** What an export of the open folder would hold and leave out. */
export function Pairs(): ReactElement {
  const [choice, setChoice] = useState({
    seed: DEFAULT_SPLIT.seed,
    held_out_percent: DEFAULT_SPLIT.heldOutPercent,
  });
  const [card, setCard] = useState<DataCard | null>(null);
  const [isExporting, setExporting] = useState(false);
  const { start, ...task } = useTask();
  useEffect(() => {
    start('Checking the lots', async (work) => setCard(await runTask<DataCard>('pairs', choice, work)));
  }, [start, choice]);

  const choose = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const typed = typedIn(event.currentTarget);
    setChoice({ seed: typed('seed') ?? DEFAULT_SPLIT.seed, held_out_percent: Number(typed('percent')) });
  };
  return (
    <>
      <header className="pairs-head">
        <p className="quiet">
          What these ledgers could teach a model. Sweatbox trains nothing and invents no reward: it exports
          what was found, and counts what it leaves out.
        </p>
        <button
          type="button"
          className="button primary"
          disabled={!card?.episodes.exported || task.progress !== null}
          onClick={() => setExporting(true)}
        >
          Export pairs
        </button>
      </header>
      <TaskState task={task} />
      {card && <Findings card={card} />}
      <section className="pairs-card" aria-label="The split">
        <h2>The split</h2>
        {card && <p>{describeSplit(card)}</p>}
        <form className="pairs-split" onSubmit={choose}>
          <InputField label="Seed" name="seed" maxLength={200} defaultValue={choice.seed} />
          <InputField
            label="Held out, %"
            name="percent"
            type="number"
            required
            min={1}
            max={99}
            defaultValue={choice.held_out_percent}
          />
          <button type="submit" className="button">
            Count again
          </button>
        </form>
      </section>
      {isExporting && card && <ExportPairsDialog split={card.split} onClose={() => setExporting(false)} />}
    </>
  );
}

function Findings({ card }: { card: DataCard }): ReactElement {
  return (
    <>
      {card.episodes.exported === 0 && (
        <Notice tone="info">
          There is nothing to export yet. In a lot of your own, close a round that compares two takes with
          their source.
        </Notice>
      )}
      {card.faults.map(({ lot, message }) => (
        <Notice key={`${lot} ${message}`} tone="bad">
          <bdi>{lot}</bdi>: {message}
        </Notice>
      ))}
      {SETS.map((set) => (
        <SetCard key={set.id} set={set} card={card} />
      ))}
      {card.warnings.map((warning) => (
        <Notice key={warning} tone="caution">
          {warning}
        </Notice>
      ))}
    </>
  );
}
