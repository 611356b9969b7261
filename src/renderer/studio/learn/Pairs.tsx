import { type ReactElement, type SubmitEvent, useEffect, useState } from 'react';
import type { DataCard } from '../../../common/formats/data-card.ts';
import {
  type DataSet,
  DEFAULT_SPLIT,
  describeCritics,
  describeSplit,
  describeTally,
  REASON_WORDS,
  SETS,
} from '../../../common/learn/index.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { InputField, Notice, Notices } from '../../ui/index.ts';
import { api, follow, PathOnDisk, TaskState, useTask } from '../client/index.ts';
import { FolderField, OutcomeDialog, type SavedOutcome, type Typed, typedIn } from '../forms/index.ts';
import './learn.css';

let lastFolder = '~/Sweatbox exports';

const LOTS_NAMED = 4;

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
    start('Checking the lots', async (work) =>
      setCard(await follow(api.pairs.$post({ json: choice }), work)),
    );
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
          disabled={!card?.split.groups || task.progress !== null}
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
      <Notices tone="caution" lines={card.warnings} />
    </>
  );
}

function ExportPairsDialog({
  split,
  onClose,
}: {
  split: DataCard['split'];
  onClose: () => void;
}): ReactElement {
  const submit = async (typed: Typed, work: Work): Promise<SavedOutcome> => {
    const folder = typed('folder') ?? '';
    const { seed, held_out_percent } = split;
    const { path, warnings } = await follow(
      api.pairs.export.$post({ json: { folder, seed, held_out_percent } }),
      work,
    );
    lastFolder = folder;
    return { title: 'Exported', warnings, body: <PathOnDisk path={path} /> };
  };
  return (
    <OutcomeDialog title="Export pairs" submitLabel="Export" onSubmit={submit} onClose={onClose}>
      <FolderField label="Into the folder" defaultValue={lastFolder} />
    </OutcomeDialog>
  );
}

function SetCard({ set, card }: { set: DataSet; card: DataCard }): ReactElement {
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
