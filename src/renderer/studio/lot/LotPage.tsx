import { EyeOff, Plus, Save, Video } from 'lucide-react';
import { type ComponentType, type ReactElement, useEffect, useState } from 'react';
import { Link } from 'wouter';
import type { LotPageView, LotView, Problem } from '../../../common/lot.ts';
import { isSoundName } from '../../../common/media-formats.ts';
import { isUnfinished } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import { Notice } from '../../ui/index.ts';
import { FootageDialog } from '../about/index.ts';
import { BagNotice, Lines } from '../archive/index.ts';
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
import { claimDrop, type Desk, useDesk } from '../desk/index.ts';
import { ExportMenu } from '../export/index.ts';
import { ShotSteps } from '../film/index.ts';
import { isForOneLot, type Picked, useDrop } from '../forms/index.ts';
import { RemovedLotNotice } from '../mistakes/index.ts';
import { type Notebook, useNotes } from '../notes/index.ts';
import { EvidenceDialog, Page, PendingPage } from '../page/index.ts';
import { OpenRoundDialog } from '../round/index.ts';
import { RetimeDialog } from '../sheet/index.ts';
import { LotSoundDialog } from '../sound/index.ts';
import { AddTakeDialog } from '../takes/index.ts';
import './lot.css';

type Opened =
  { dialog: 'take' | 'sound'; media?: Picked } | { dialog: 'footage' | 'round' | 'timing' } | null;

/** What the lot's page gives to whichever tab is open. */
interface TabProps {
  lot: LotPageView;
  desk: Desk;
  notes: Notebook;
  /** Its name, for where two tabs share their content. */
  tab: string;
  /** The part of the address that follows the tab's name. */
  entry: string | undefined;
}

export interface LotTab {
  /** Its part of the address. */
  name: string;
  label: string;
  /** A record has no pictures and no ledger. It shows the one tab that says this. */
  isForRecords?: boolean;
  /** With fewer takes, it is not offered. */
  leastTakes?: number;
  Content: ComponentType<TabProps>;
}

interface LotPageProps {
  lotKey: string;
  /** The first is shown where the address names none of them. */
  tabs: [LotTab, ...LotTab[]];
  tab: string | undefined;
  entry: string | undefined;
}

const MOST_SHOWN = 4;
const REMEDIES = {
  recover: { words: 'Mend the ledger', route: lotApi.ledger.recover },
  accept: { words: 'The change is mine', route: lotApi.ledger.accept },
  accept_approvals: { words: 'The change is mine', route: lotApi.approvals.accept },
};

/** The frame around a lot's tabs: its title, its problems, and the ways to add to it. */
export function LotPage(props: LotPageProps): ReactElement {
  const query = useLot(props.lotKey);
  return query.data ? (
    <OpenLot {...props} lot={query.data} error={query.error} />
  ) : (
    <PendingPage query={query} />
  );
}

function OpenLot({
  lot,
  error,
  tabs,
  tab,
  entry,
}: LotPageProps & { lot: LotPageView; error: Error | null }): ReactElement {
  const desk = useDesk(lot);
  const notes = useNotes(lot, desk.pair.after);
  const query = useQueryParams();
  // Another tab shows the same two takes.
  const linkTo = (name: string, panel?: string): string =>
    withQuery(`/lots/${lot.key}/${name}`, { old: query.get('old'), new: query.get('new'), panel });
  const [opened, setOpened] = useState<Opened>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const open = (next: Opened): void => {
    setRefusal(null);
    setOpened(next);
  };
  const drop = useDrop((media) => open(dialogFor(media)), setRefusal, { wants: isForOneLot });
  const canAdd = !lot.is_record && !lot.bag;
  useEffect(() => {
    const media = claimDrop(lot.key);
    if (media && canAdd) setOpened(dialogFor(media));
  }, [lot.key, canAdd]);
  const dialogProps = { lot, onClose: () => open(null) };
  const { pair } = desk;
  const offered = tabs.filter(({ leastTakes = 0 }) => lot.takes.length >= leastTakes);
  const shown =
    offered.find(({ name, isForRecords }) => (lot.is_record ? isForRecords : name === tab)) ?? tabs[0];

  const { retiming } = desk.holds;
  const askCritics = (): void => {
    // The round will appear beside the takes.
    navigate(linkTo('screen', 'takes'), { replace: shown.name === 'screen' });
    open({ dialog: 'round' });
  };

  const links = (
    <nav className="tabs" aria-label="Views of the lot">
      {offered.map(({ name, label }) => (
        <Link
          key={name}
          href={linkTo(name)}
          className="button plain"
          aria-current={name === shown.name ? 'page' : undefined}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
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
        <button
          type="button"
          className={lot.rounds.some(isUnfinished) ? 'button' : 'button primary'}
          onClick={askCritics}
        >
          <EyeOff />
          Open a round
        </button>
      )}
    </>
  );
  const actions = (
    <>
      <ShotSteps lotKey={lot.key} tab={shown.name} take={pair.after} />
      <ExportMenu lot={lot} take={pair.after} />
      {canAdd && additions}
    </>
  );
  return (
    <Page
      title={lot.title}
      isSynthetic={lot.synthetic}
      tabs={!lot.is_record && links}
      actions={!lot.is_record && actions}
      error={error}
    >
      {lot.bag && <BagNotice bag={lot.bag} />}
      {lot.is_removed && <RemovedLotNotice />}
      <Problems lot={lot} />
      {refusal && <Notice tone="bad">{refusal}</Notice>}
      <main className="lot" {...(canAdd && drop)}>
        <shown.Content lot={lot} desk={desk} notes={notes} entry={entry} tab={shown.name} />
      </main>
      {opened?.dialog === 'take' && (
        <AddTakeDialog
          {...dialogProps}
          media={opened.media}
          parent={lot.takes.at(-1)?.name}
          onAdded={() => desk.choose(null)}
        />
      )}
      {opened?.dialog === 'footage' && <FootageDialog {...dialogProps} />}
      {opened?.dialog === 'sound' && <LotSoundDialog {...dialogProps} media={opened.media} />}
      {opened?.dialog === 'round' && <OpenRoundDialog {...dialogProps} pair={pair} />}
      {opened?.dialog === 'timing' && retiming && (
        <RetimeDialog desk={desk} retiming={retiming} onClose={dialogProps.onClose} />
      )}
      <EvidenceDialog lotKey={lot.key} />
    </Page>
  );
}

function dialogFor(media: Picked): Opened {
  return { dialog: !media.isFolder && isSoundName(media.name) ? 'sound' : 'take', media };
}

/** Whatever in the lot cannot be read, or is not as it was recorded. */
function Problems({ lot }: { lot: LotView }): ReactElement {
  const found = useLotCheck(lot).data?.problems ?? [];
  const task = useTask();
  const unread = lot.problems.filter((message) => !found.some((problem) => problem.message === message));
  const problems: Omit<Problem, 'file'>[] = [...found, ...unread.map((message) => ({ message }))];
  const apply = (remedy: keyof typeof REMEDIES): void =>
    task.start('Working', (work) =>
      follow<unknown>(REMEDIES[remedy].route.$post({ param: { lot: lot.key } }), work),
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
                {REMEDIES[remedy].words}
              </button>
            )
          }
        >
          {message}
        </Notice>
      ))}
      {problems.length > MOST_SHOWN && (
        <Notice tone="bad">
          <details>
            <summary>And {counted(problems.length - MOST_SHOWN, 'more problem')}</summary>
            <Lines label="More problems" lines={problems.slice(MOST_SHOWN).map(({ message }) => message)} />
          </details>
        </Notice>
      )}
      <TaskState task={task} />
    </>
  );
}
