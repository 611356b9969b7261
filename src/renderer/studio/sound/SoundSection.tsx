// A lot's soundtrack, beside its takes.

import { AudioLines, ChevronLeft, ChevronRight, Pencil, Trash2 } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import type { Requests } from '../../../common/formats/requests.ts';
import type { LotView } from '../../../common/lot.ts';
import { framesPerSecond, type Rate } from '../../../common/rate.ts';
import { describeTiming, rateOfLot } from '../../../common/sound.ts';
import type { Work } from '../../../common/work.ts';
import { DialogButton, IconButton } from '../../ui/index.ts';
import { follow, lotApi, TaskState, useTask } from '../client/index.ts';
import type { Picked } from '../forms/index.ts';
import { offerUndo } from '../mistakes/index.ts';
import { SoundDialog } from './SoundDialog.tsx';

async function saveSound(lot: string, json: Requests['sound'], work?: Work): Promise<void> {
  const { removed } = await follow(lotApi.sound.$post({ param: { lot }, json }), work);
  if (removed) offerUndo(removed);
}

export function LotSoundDialog({
  lot,
  ...rest
}: {
  lot: LotView;
  media?: Picked;
  onClose: () => void;
}): ReactElement {
  return (
    <SoundDialog
      {...rest}
      track={lot.soundtrack}
      fps={rateOfLot(lot)}
      save={(json, work) => saveSound(lot.key, json, work)}
    />
  );
}

export function SoundSection({ lot }: { lot: LotView }): ReactElement | null {
  const task = useTask();
  const { soundtrack } = lot;
  const fps = rateOfLot(lot);
  const dialog = (onClose: () => void): ReactElement => <LotSoundDialog lot={lot} onClose={onClose} />;
  if (!soundtrack) {
    return lot.bag ? null : (
      <section>
        <DialogButton className="button plain side-action" dialog={dialog}>
          <AudioLines />
          Add a soundtrack
        </DialogButton>
      </section>
    );
  }
  const remove = async (): Promise<void> =>
    offerUndo((await follow(lotApi.sound.remove.$post({ param: { lot: lot.key } }))) ?? undefined);
  return (
    <section aria-label="Soundtrack">
      <h2 className="eyebrow">Soundtrack</h2>
      <p className="figures">
        <bdi>{soundtrack.name}</bdi>
        <br />
        <span className="quiet">{describeTiming(soundtrack, fps)}</span>
      </p>
      {!lot.bag && (
        <div className="actions">
          {fps && <Nudges lotKey={lot.key} offset={soundtrack.offset} fps={fps} />}
          <DialogButton
            className="button plain icon"
            aria-label="Change the soundtrack"
            title="Change the soundtrack"
            dialog={dialog}
          >
            <Pencil />
          </DialogButton>
          <IconButton label="Remove the soundtrack" onClick={() => task.start('Removing', remove)}>
            <Trash2 />
          </IconButton>
        </div>
      )}
      {task.error && <TaskState task={task} />}
    </section>
  );
}

/** Clicks that come faster than they are saved all count, and are saved in turn. */
function Nudges({ lotKey, offset, fps }: { lotKey: string; offset: number; fps: Rate }): ReactElement {
  const task = useTask();
  const pending = useRef<{ offset: number; saved: Promise<void> }>(null);
  const nudge = (frames: number): void => {
    const wanted =
      Number(((pending.current?.offset ?? offset) * framesPerSecond(fps) + frames).toFixed(6)) /
      framesPerSecond(fps);
    const save = (): Promise<void> => saveSound(lotKey, { offset: wanted });
    const saved: Promise<void> = (pending.current?.saved.then(save, save) ?? save()).finally(() => {
      if (pending.current?.saved === saved) pending.current = null;
    });
    pending.current = { offset: wanted, saved };
    task.start('Moving the sound', () => saved);
  };
  return (
    <>
      <button
        type="button"
        className="button"
        title="Move the sound one frame earlier"
        onClick={() => nudge(-1)}
      >
        <ChevronLeft />
        Earlier
      </button>
      <button
        type="button"
        className="button"
        title="Move the sound one frame later"
        onClick={() => nudge(1)}
      >
        Later
        <ChevronRight />
      </button>
      {task.error && <TaskState task={task} />}
    </>
  );
}
