import { FolderInput, LayoutGrid, Printer, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import {
  describeProgress,
  describeWarnings,
  LINK_PAGE_ADVICE,
  type ScreeningView,
  type ShotView,
  STATE_WORDS,
  shotLabel,
} from '../../../common/review/index.ts';
import { counted, listed } from '../../../common/words.ts';
import { DialogButton, IconButton } from '../../ui/index.ts';
import { follow, navigate, TaskState, useQueryParams, useTask, withQuery } from '../client/index.ts';
import { QrCode } from '../invitations/index.ts';
import { linkTo, Page, PendingPage, Poster, SharingSwitch, Status, useSharing } from '../page/index.ts';
import { Actions } from './Actions.tsx';
import { Board } from './Board.tsx';
import { LotsDialog } from './dialogs.tsx';
import { OpenForm } from './OpenForm.tsx';
import { ALL_SCREENINGS, pageOf, paramOf, screeningApi, useScreening } from './queries.ts';
import './screening.css';

export function ScreeningPage(): ReactElement {
  const params = useQueryParams();
  const query = useScreening(params.get('name') ?? '');
  if (!query.data) return <PendingPage query={query} />;
  const view = query.data;
  if (params.get('view') === 'links') return <LinkPage view={view} />;
  const warnings = describeWarnings(view);
  return (
    <Page title={view.name} parent={ALL_SCREENINGS} error={query.error}>
      <main className="screening" key={view.path}>
        <header className="actions">
          <h2 className="figures">{describeProgress(view)}</h2>
          <span className="tag">{STATE_WORDS[view.state]}</span>
        </header>
        {view.state === 'draft' || view.state === 'opening' ? (
          <div className="screening-draft">
            <OpenForm view={view} />
            <Shots view={view} />
          </div>
        ) : (
          <>
            <Actions view={view} />
            {view.state === 'open' && <Board view={view} />}
            {warnings.length > 0 && (
              <details className="more">
                <summary>{counted(warnings.length, 'warning')} about the rounds</summary>
                <ul>
                  {warnings.map((warning) => (
                    <li key={warning}>{warning}</li>
                  ))}
                </ul>
              </details>
            )}
            <Shots view={view} />
          </>
        )}
      </main>
    </Page>
  );
}

/** Everyone's name and code, to show to the room or to print. No shot is in sight. */
function LinkPage({ view: { name, people } }: { view: ScreeningView }): ReactElement {
  const sharing = useSharing();
  const without = people.filter(({ invitation }) => !invitation?.path).map((person) => person.name);
  const links = people.flatMap(({ name, invitation }) =>
    invitation?.path ? { name, url: linkTo(invitation.path, sharing) } : [],
  );
  const printButton = (
    <button type="button" className="button" disabled={!sharing?.url} onClick={() => print()}>
      <Printer />
      Print
    </button>
  );
  return (
    <Page title="Links and codes" parent={{ title: name, href: pageOf(name) }} actions={printButton}>
      <main className="screening link-sheet">
        <SharingSwitch />
        <p>{sharing?.url ? LINK_PAGE_ADVICE : 'Start sharing to see the codes.'}</p>
        <ul className="plain-list">
          {links.map(({ name, url }) => (
            <li key={name}>
              <h2 dir="auto">{name}</h2>
              {sharing?.url && <QrCode url={url} />}
              <small>{url}</small>
            </li>
          ))}
        </ul>
        {without.length > 0 && <p className="quiet">With no link: {listed(without)}.</p>}
      </main>
    </Page>
  );
}

function Shots({ view: { name, state, shots } }: { view: ScreeningView }): ReactElement {
  const task = useTask();
  const canRemove = state === 'draft' || state === 'opening';
  const remove = (lots: string[]): void =>
    task.start('Removing', async (work) => {
      await follow(screeningApi.remove.$post({ param: paramOf(name), json: { lots } }), work);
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
              <IconButton label={`Remove ${shotLabel(shot)}`} onClick={() => remove([shot.lot])}>
                <X />
              </IconButton>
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
          <DialogButton dialog={(onClose) => <LotsDialog into={name} onClose={onClose} />}>
            <LayoutGrid />
            Add lots
          </DialogButton>
          <button type="button" className="button plain" onClick={() => remove(shots.map(({ lot }) => lot))}>
            Discard the screening, keeping its lots
          </button>
        </div>
      )}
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
        {outcome.status && !outcome.is_vote_only && <Status status={outcome.status} />}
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
