import { FolderInput, LayoutGrid, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { ScreeningView, ShotView } from '../../../common/review/screening.ts';
import { shotLabel } from '../../../common/review/screening-words.ts';
import { navigate, withQuery } from '../location.ts';
import { Poster } from '../Poster.tsx';
import { Status } from '../Status.tsx';
import { TaskState } from '../TaskState.tsx';
import { useTask } from '../useTask.ts';
import { LotsDialog } from './LotsDialog.tsx';
import { ALL_SCREENINGS, changeScreening } from './queries.ts';

export function Shots({ view: { name, state, shots } }: { view: ScreeningView }): ReactElement {
  const task = useTask();
  const [isAdding, setAdding] = useState(false);
  const canRemove = state === 'draft' || state === 'opening';
  const remove = (lots: string[]): void =>
    task.start('Removing', async (work) => {
      await changeScreening(name, 'remove', { lots }, work);
      if (lots.length === shots.length) navigate(ALL_SCREENINGS.href);
    });
  return (
    <section className="form">
      <h3 className="eyebrow">Shots</h3>
      <ol className="plain-list screening-shots">
        {shots.map((shot, at) => (
          <li key={shot.lot}>
            {/* The room may be watching this screen, and a picture would say which take is new. */}
            {state === 'open' || !shot.key ? (
              <span className="quiet figures">{at + 1}</span>
            ) : (
              <Poster lotKey={shot.key} take={shot.after} />
            )}
            <div>
              <Title shot={shot} />{' '}
              <span className="quiet">
                by <bdi>{shot.author}</bdi>
              </span>
              <Standing shot={shot} />
            </div>
            {canRemove && (
              <button
                type="button"
                className="button plain icon"
                aria-label={`Remove ${shotLabel(shot)}`}
                onClick={() => remove([shot.lot])}
              >
                <X />
              </button>
            )}
          </li>
        ))}
      </ol>
      <TaskState task={task} />
      {state === 'draft' && (
        <div className="actions">
          <Link href={withQuery('/hand-in', { into: name })} className="button">
            <FolderInput />
            Import more
          </Link>
          <button type="button" className="button" onClick={() => setAdding(true)}>
            <LayoutGrid />
            Add lots
          </button>
          <button type="button" className="button plain" onClick={() => remove(shots.map(({ lot }) => lot))}>
            Discard the screening, keeping its lots
          </button>
        </div>
      )}
      {isAdding && <LotsDialog into={name} onClose={() => setAdding(false)} />}
    </section>
  );
}

function Title({ shot: { key, title, round, outcome } }: { shot: ShotView }): ReactElement {
  if (!key) return <bdi>{title}</bdi>;
  return (
    <Link href={outcome ? `/lots/${key}/rounds/${round}` : `/lots/${key}`} dir="auto">
      {title}
    </Link>
  );
}

function Standing({
  shot: { problem, outcome, state, answered, seats, before },
}: {
  shot: ShotView;
}): ReactElement {
  if (problem) return <p className="status bad">{problem}</p>;
  if (outcome) {
    return (
      <>
        <p>{outcome.headline}</p>
        {outcome.status && <Status status={outcome.status} />}
      </>
    );
  }
  const words = {
    open: `${answered} of ${seats} answered`,
    closing: 'Not recorded yet: close again',
    closed: 'Closed',
    cancelled: answered > 0 ? 'Cancelled' : 'Cancelled, with no verdict',
  };
  return (
    <p className="quiet figures">{state ? words[state] : before ? 'Against an old take' : 'A first take'}</p>
  );
}
