import { EyeOff, Plus, Save, Video } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { Link } from 'wouter';
import type { LotPageView, LotView, Problem } from '../../../common/lot.ts';
import { counted } from '../../../common/words.ts';
import { Notice } from '../../ui/index.ts';
import { About, FootageDialog } from '../about/index.ts';
import { BagNotice } from '../archive/index.ts';
import {
  follow,
  lotApi,
  navigate,
  TaskState,
  useLot,
  useLotCheck,
  useQueryParams,
  useTask,
  withQuery,
} from '../client/index.ts';
import { claimDrop, useDesk } from '../desk/index.ts';
import { ExportMenu } from '../export/index.ts';
import { type Picked, useDrop } from '../forms/index.ts';
import { HistoryTab } from '../history/index.ts';
import { useNotes } from '../notes/index.ts';
import { EvidenceDialog, Page, PendingPage } from '../page/index.ts';
import { OpenRoundDialog } from '../round/index.ts';
import { RetimeDialog } from '../sheet/index.ts';
import { AddTakeDialog } from '../takes/index.ts';
import { Tests } from '../tests/index.ts';
import { Workbench } from './Workbench.tsx';
import './lot.css';

const VIEWS = { screen: 'Screen', light: 'Light table', tests: 'Tests', history: 'History', about: 'About' };

type Opened = { dialog: 'take'; media?: Picked } | { dialog: 'footage' | 'round' | 'timing' } | null;

interface Place {
  view: string | undefined;
  entry: string | undefined;
}

const MOST_SHOWN = 4;
const REMEDY_WORDS = { recover: 'Mend the ledger', accept: 'The change is mine' };

export function LotPage({ lotKey, ...place }: Place & { lotKey: string }): ReactElement {
  const query = useLot(lotKey);
  return query.data ? (
    <OpenLot lot={query.data} error={query.error} {...place} />
  ) : (
    <PendingPage query={query} />
  );
}

function OpenLot({
  lot,
  error,
  entry,
  ...place
}: Place & { lot: LotPageView; error: Error | null }): ReactElement {
  const desk = useDesk(lot);
  const notes = useNotes(lot, desk.pair.after);
  const linkTo = useViewLink(lot.key);
  const [opened, setOpened] = useState<Opened>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const open = (next: Opened): void => {
    setRefusal(null);
    setOpened(next);
  };
  const drop = useDrop((media) => open({ dialog: 'take', media }), setRefusal);
  const canAdd = !lot.is_record && !lot.bag;
  useEffect(() => {
    const media = claimDrop(lot.key);
    if (media && canAdd) setOpened({ dialog: 'take', media });
  }, [lot.key, canAdd]);
  const dialogProps = { lot, onClose: () => open(null) };
  const { pair } = desk;
  const view = lot.is_record ? 'about' : (place.view ?? 'screen');

  const { retiming } = desk.holds;
  const askCritics = (): void => {
    // The round will appear beside the takes.
    navigate(linkTo('screen', 'takes'), { replace: view === 'screen' });
    open({ dialog: 'round' });
  };

  const additions = (
    <>
      {!lot.has_footage && (
        <button type="button" className="button plain" onClick={() => open({ dialog: 'footage' })}>
          <Video />
          Add footage
        </button>
      )}
      <button
        type="button"
        className={pair.after ? 'button' : 'button primary'}
        onClick={() => open({ dialog: 'take' })}
      >
        <Plus />
        Add take
      </button>
      {/* A round would show the take as it was, and not what is on the screen. */}
      {retiming && (
        <button type="button" className="button primary" onClick={() => open({ dialog: 'timing' })}>
          <Save />
          Save the timing
        </button>
      )}
      {pair.after && !retiming && (
        <button type="button" className="button primary" onClick={askCritics}>
          <EyeOff />
          Open a round
        </button>
      )}
    </>
  );
  const actions = (
    <>
      <ExportMenu lot={lot} take={pair.after} />
      {canAdd && additions}
    </>
  );
  return (
    <Page
      title={lot.title}
      isSynthetic={lot.synthetic}
      tabs={!lot.is_record && <Views lotKey={lot.key} current={view} />}
      actions={!lot.is_record && actions}
      error={error}
    >
      {lot.bag && <BagNotice bag={lot.bag} />}
      <Problems lot={lot} />
      {refusal && <Notice tone="bad">{refusal}</Notice>}
      <main className="lot" {...(canAdd && drop)}>
        {view === 'history' ? (
          <HistoryTab lot={lot} entry={entry} />
        ) : view === 'about' ? (
          <About lot={lot} />
        ) : view === 'tests' ? (
          <Tests desk={desk} notes={notes} />
        ) : (
          <Workbench desk={desk} notes={notes} isLightTable={view === 'light'} />
        )}
      </main>
      {opened?.dialog === 'take' && (
        <AddTakeDialog
          {...dialogProps}
          media={opened.media}
          parent={pair.after}
          onAdded={() => desk.choose(null)}
        />
      )}
      {opened?.dialog === 'footage' && <FootageDialog {...dialogProps} />}
      {opened?.dialog === 'round' && <OpenRoundDialog {...dialogProps} pair={pair} />}
      {opened?.dialog === 'timing' && retiming && (
        <RetimeDialog desk={desk} retiming={retiming} onClose={dialogProps.onClose} />
      )}
      <EvidenceDialog lotKey={lot.key} />
    </Page>
  );
}

function Views({ lotKey, current }: { lotKey: string; current: string }): ReactElement {
  const linkTo = useViewLink(lotKey);
  return (
    <nav className="tabs" aria-label="Views of the lot">
      {Object.entries(VIEWS).map(([view, label]) => (
        <Link
          key={view}
          href={linkTo(view)}
          className="button plain"
          aria-current={view === current ? 'page' : undefined}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}

/** The address of another view of the same two takes. */
function useViewLink(lotKey: string): (view: string, panel?: string) => string {
  const query = useQueryParams();
  return (view, panel) =>
    withQuery(`/lots/${lotKey}/${view}`, { old: query.get('old'), new: query.get('new'), panel });
}

/** Whatever in the lot cannot be read, or is not as it was recorded. */
function Problems({ lot }: { lot: LotView }): ReactElement {
  const found = useLotCheck(lot).data?.problems ?? [];
  const task = useTask();
  const unread = lot.problems.filter((message) => !found.some((problem) => problem.message === message));
  const problems: Omit<Problem, 'file'>[] = [...found, ...unread.map((message) => ({ message }))];
  const apply = (remedy: keyof typeof REMEDY_WORDS): void =>
    task.start('Working', (work) =>
      follow<unknown>(lotApi.ledger[remedy].$post({ param: { lot: lot.key } }), work),
    );
  return (
    <>
      {problems.slice(0, MOST_SHOWN).map(({ message, remedy }) => (
        <Notice
          key={message}
          tone="bad"
          action={
            remedy && (
              <button type="button" className="button" onClick={() => apply(remedy)}>
                {REMEDY_WORDS[remedy]}
              </button>
            )
          }
        >
          {message}
        </Notice>
      ))}
      {problems.length > MOST_SHOWN && (
        <Notice tone="bad">
          And {counted(problems.length - MOST_SHOWN, 'more problem')}, which "sweatbox lot check" lists.
        </Notice>
      )}
      <TaskState task={task} />
    </>
  );
}
