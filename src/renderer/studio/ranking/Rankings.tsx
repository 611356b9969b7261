// A lot's rankings, beside its takes: opening one, seating its critics and ending it.
import { ListOrdered } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { LotPageView } from '../../../common/lot.ts';
import { describeAnswered, RANKED_TAKES, type RankingStatus } from '../../../common/ranking.ts';
import { isUnfinished } from '../../../common/review/index.ts';
import { firstFew, listed } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField, Notice, Notices } from '../../ui/index.ts';
import { follow, lotApi, navigate, TaskState, useTask } from '../client/index.ts';
import type { LotDialogProps } from '../desk/index.ts';
import { TaskDialog, type Typed } from '../forms/index.ts';
import { Seats } from '../invitations/index.ts';
import { PacketActions } from '../packets/index.ts';
import './ranking.css';

type Move = 'close' | 'cancel';

/** The way to a new ranking, and to the results of past ones. A lot with too few takes shows neither. */
export function Rankings({ lot }: { lot: LotPageView }): ReactElement | null {
  const [isOpening, setOpening] = useState(false);
  const closed = lot.rankings.filter(({ state }) => state === 'closed');
  const canOpen = !lot.bag && lot.takes.length >= RANKED_TAKES.least && !lot.rankings.some(isUnfinished);
  if (!canOpen && closed.length === 0) return null;
  return (
    <section className="rankings">
      <h2 className="eyebrow">Best of many</h2>
      {closed.toReversed().map(({ ranking, takes, opened_at }) => (
        <Link key={ranking} href={`/lots/${lot.key}/rankings/${ranking}`}>
          Ranking of {firstFew(takes, 4)},{' '}
          {new Date(opened_at).toLocaleDateString('en-GB', { dateStyle: 'medium' })}
        </Link>
      ))}
      {canOpen && (
        <button type="button" className="button" onClick={() => setOpening(true)}>
          <ListOrdered />
          Have critics rank the takes
        </button>
      )}
      {isOpening && <OpenRankingDialog lot={lot} onClose={() => setOpening(false)} />}
    </section>
  );
}

/** `chosen` are ticked at first. By default those are the newest few. */
export function OpenRankingDialog({
  lot,
  chosen,
  onOpened,
  onClose,
}: LotDialogProps & { chosen?: string[]; onOpened?: () => void }): ReactElement {
  const names = lot.takes.map(({ name }) => name);
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const json = {
      takes: names.filter((_, index) => typed(`take-${index}`)),
      critics: Number(typed('critics')),
    };
    await follow(lotApi.rankings.$post({ param: { lot: lot.key }, json }), work);
    onOpened?.();
  };
  return (
    <TaskDialog
      title="Open a blind ranking"
      submitLabel="Open the ranking"
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="quiet">
        Each critic sees the takes two at a time, without their names, and picks the better one. It takes them
        about three minutes.
      </p>
      <fieldset className="ranked-takes">
        <legend>
          Choose {RANKED_TAKES.least} to {RANKED_TAKES.most} takes
        </legend>
        {names.map((name, index) => (
          <CheckField
            key={name}
            name={`take-${index}`}
            label={name}
            defaultChecked={(chosen ?? names.slice(-4)).includes(name)}
          />
        ))}
      </fieldset>
      <InputField
        label="Critics"
        hint="Whoever made one of the takes cannot judge them"
        name="critics"
        type="number"
        min={1}
        defaultValue={5}
        required
      />
    </TaskDialog>
  );
}

export function OpenRankings({ lot }: { lot: LotPageView }): ReactElement[] {
  const open = lot.bag ? [] : lot.rankings.filter(isUnfinished);
  return open.map((status) => <OpenRanking key={status.ranking} lotKey={lot.key} status={status} />);
}

function OpenRanking({ lotKey, status }: { lotKey: string; status: RankingStatus }): ReactElement {
  const [confirming, setConfirming] = useState<Move | null>(null);
  const task = useTask();
  const { ranking, state, takes, seats, sealed_here } = status;
  const isReady = state === 'closing' || seats.every(({ answered }) => answered);
  const end = async (move: Move, work: Work): Promise<void> => {
    await follow(
      lotApi.rankings[':ranking'].end.$post({ param: { lot: lotKey, ranking }, json: { move } }),
      work,
    );
    if (move === 'close') navigate(`/lots/${lotKey}/rankings/${ranking}`);
  };
  return (
    <section className="open-round">
      <h2 className="eyebrow">Open ranking</h2>
      <p>
        Of {listed(takes)}. {describeAnswered(status)}; the votes stay sealed until it closes.
      </p>
      {state === 'open' && !sealed_here && (
        <Notice tone="info">
          It was opened on another machine. Only that one can seat critics or close it.
        </Notice>
      )}
      {state === 'closing' && (
        <Notice tone="caution">Closing it was cut short. Close it again to finish.</Notice>
      )}
      <Notices tone="caution" lines={status.warnings} />
      {state === 'open' && sealed_here && (
        <>
          <Seats lotKey={lotKey} round={{ round: ranking, ...status }} />
          <PacketActions lotKey={lotKey} round={{ round: ranking, seats }} />
        </>
      )}
      <TaskState task={task} />
      <div className="actions endings">
        <button
          type="button"
          className={isReady ? 'button primary' : 'button'}
          disabled={
            state === 'open' && (!sealed_here || seats.every(({ pairs_answered }) => pairs_answered === 0))
          }
          onClick={() =>
            isReady ? task.start('Closing the ranking', (work) => end('close', work)) : setConfirming('close')
          }
        >
          Close the ranking
        </button>
        {state === 'open' && (
          <button type="button" className="button plain" onClick={() => setConfirming('cancel')}>
            Cancel it
          </button>
        )}
      </div>
      {confirming && (
        <TaskDialog
          title={confirming === 'close' ? 'Close before all have finished?' : 'Cancel the ranking?'}
          submitLabel={confirming === 'close' ? 'Close the ranking' : 'Cancel the ranking'}
          onSubmit={(_, work) => end(confirming, work)}
          onClose={() => setConfirming(null)}
        >
          <p>
            {confirming === 'close'
              ? `${describeAnswered(status)}. Answers that come later are not counted.`
              : 'It will have no result, and cannot be opened again. Answers that were sent are kept.'}
          </p>
        </TaskDialog>
      )}
    </section>
  );
}
