import { FolderSync } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Draft, LotView } from '../../../common/lot.ts';
import { counted } from '../../../common/words.ts';
import { CheckField, Notice } from '../../ui/index.ts';
import { follow, lotApi, TaskState, useExports, useTask } from '../client/index.ts';
import type { Desk } from '../desk/index.ts';
import { FolderField, TaskDialog } from '../forms/index.ts';
import { AddTakeDialog } from './AddTakeDialog.tsx';

export function DraftCard({ desk }: { desk: Desk }): ReactElement {
  const { lot, draft, pair, shown } = desk;
  const [keeping, setKeeping] = useState<{ draft: Draft; beside: string | undefined } | null>(null);
  const task = useTask();
  // The dialog is about the export that was on the screen when it opened, whatever has landed since.
  const dialog = keeping && (
    <AddTakeDialog
      key="keeping"
      lot={lot}
      draft={keeping.draft}
      parent={keeping.beside}
      onAdded={() => desk.choose(null)}
      onClose={() => setKeeping(null)}
    />
  );
  if (!draft) return <>{dialog}</>;
  const { left_over: leftOver } = draft;
  const isWhole = leftOver?.stamp === draft.stamp;
  const isOnItsWay = desk.isStale && desk.building.error === null;
  const putAway = (): void =>
    task.start('Working', () =>
      follow(lotApi.exports.$post({ param: { lot: lot.key }, json: { handled: draft.stamp } })),
    );
  return (
    <>
      <section className="draft" aria-label="Draft">
        <p>
          <b>Draft</b> <bdi className="quiet">{draft.name}</bdi>
        </p>
        {leftOver && (
          <CheckField
            label={`Also play the ${counted(leftOver.frames, 'older frame')} at the end, which this export did not write`}
            checked={isWhole}
            onChange={() => desk.setWithLeftovers(isWhole ? null : leftOver.stamp)}
          />
        )}
        <div className="actions">
          {shown?.choice.draft === undefined && !desk.holds.retiming && !desk.isStale && (
            <button type="button" className="button" onClick={() => desk.setBehind(null)}>
              Show it
            </button>
          )}
          <button
            type="button"
            className="button primary"
            disabled={isOnItsWay}
            onClick={() => setKeeping({ draft, beside: pair.after })}
          >
            Keep as a take
          </button>
          <button type="button" className="button plain" onClick={putAway}>
            Put away
          </button>
        </div>
        {task.error && <TaskState task={task} />}
      </section>
      {dialog}
    </>
  );
}

export function ExportFolder({ lot }: { lot: LotView }): ReactElement {
  const { data, error } = useExports(lot.key);
  const [isChoosing, setChoosing] = useState(false);
  const task = useTask();
  const setFolder = (folder: string | null): Promise<unknown> =>
    follow(lotApi.exports.$post({ param: { lot: lot.key }, json: { folder } }));
  return (
    <section>
      {error && <Notice tone="caution">{error.message}</Notice>}
      {data?.folder && (
        <p className="quiet">
          Each export to <bdi>{data.folder}</bdi> shows here as a draft.
        </p>
      )}
      <button
        type="button"
        className="button plain side-action"
        onClick={() =>
          data?.folder === null ? setChoosing(true) : task.start('Working', () => setFolder(null))
        }
      >
        <FolderSync />
        {data?.folder || error ? 'Stop following it' : 'Follow an export folder'}
      </button>
      {task.error && <TaskState task={task} />}
      {isChoosing && (
        <TaskDialog
          title="Follow an export folder"
          submitLabel="Follow it"
          onSubmit={(typed) => setFolder(typed('folder') ?? '')}
          onClose={() => setChoosing(false)}
        >
          <p className="quiet">
            The newest movie or run of frames that your drawing program exports there plays as a draft.
            Nothing is copied into the lot until you keep it.
          </p>
          <FolderField label="Export folder" defaultValue="" />
        </TaskDialog>
      )}
    </section>
  );
}
