// Changing the film's order and trims.
import { Scissors, Undo2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { type CutShot, type FilmCut, numbersShown, trimToNumbers } from '../../../common/film.ts';
import { framesPerSecond, type Rate } from '../../../common/rate.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, InputField, Menu } from '../../ui/index.ts';
import { api, follow, type Task, useTask } from '../client/index.ts';
import { TaskDialog } from '../forms/index.ts';
import { offerUndo } from '../mistakes/index.ts';
import { SoundDialog } from '../sound/index.ts';
import { TimelineDialog } from './TimelineDialog.tsx';

export interface Editing {
  task: Task;
  move: (shot: string, before: string | null) => void;
  /** One place earlier, or later. */
  shift: (shots: CutShot[], shot: CutShot, by: number) => void;
  leaveOut: (shot: CutShot) => void;
  reset: () => void;
  /** Null until something has been changed here. */
  undo: (() => void) | null;
  onChanged: () => void;
}

interface TrimDialogProps {
  shot: CutShot;
  fps: Rate;
  editing: Editing;
  onClose: () => void;
}

export function useEditing(): Editing {
  const task = useTask();
  const [hasChanged, setChanged] = useState(false);
  const change = (run: (work: Work) => Promise<unknown>, canUndo = true): void =>
    task.start('Changing the film', (work) => run(work).then(() => setChanged(canUndo)));
  const move: Editing['move'] = (shot, before) =>
    change((work) => follow(api.film.move.$post({ json: { shot, before } }), work));
  return {
    task,
    move,
    shift: (shots, { id }, by) => {
      const to = shots.findIndex((each) => each.id === id) + by;
      if (shots[to]) move(id, shots[by > 0 ? to + 1 : to]?.id ?? null);
    },
    leaveOut: ({ id }) => change((work) => follow(api.film['leave-out'].$post({ json: { shot: id } }), work)),
    reset: () => change((work) => follow(api.film.reset.$post(), work)),
    undo: hasChanged ? () => change((work) => follow(api.film.undo.$post(), work), false) : null,
    onChanged: () => setChanged(true),
  };
}

export function EditMenu({ cut, editing }: { cut: FilmCut; editing: Editing }): ReactElement {
  const items = [
    {
      label: "Follow an editor's timeline",
      hint: 'Take the order and trims from an OpenTimelineIO file',
      dialog: (onClose: () => void) => (
        <TimelineDialog cut={cut} onDone={editing.onChanged} onClose={onClose} />
      ),
    },
    {
      label: cut.sound ? "Change the film's sound" : 'Give the film one sound',
      hint: cut.sound?.name ?? "One track, such as the editor's mix, in place of each shot's own",
      dialog: (onClose: () => void) => (
        <SoundDialog
          track={cut.sound}
          fps={cut.fps}
          save={(json, work) => follow(api.film.sound.$post({ json }), work)}
          onClose={onClose}
        />
      ),
    },
    ...(cut.sound
      ? [
          {
            label: "Play each shot's own sound",
            hint: "Remove the film's track",
            dialog: (onClose: () => void) => (
              <TaskDialog
                title="Play each shot's own sound"
                submitLabel="Remove the track"
                onClose={onClose}
                onSubmit={(_, work) =>
                  follow(api.film.sound.remove.$post(), work).then((removed) =>
                    offerUndo(removed ?? undefined),
                  )
                }
              >
                <p>
                  The film's copy of <bdi>{cut.sound?.name}</bdi> will go to the bin.
                </p>
              </TaskDialog>
            ),
          },
        ]
      : []),
    {
      label: 'Go back to natural order',
      hint: 'Every lot, whole, by its name',
      dialog: (onClose: () => void) => (
        <TaskDialog
          title="Go back to natural order"
          submitLabel="Go back"
          onClose={onClose}
          onSubmit={(_, work) => follow(api.film.reset.$post(), work).then(editing.onChanged)}
        >
          <p>
            The film will have every lot in the folder, whole, in the order of their names. No lot is changed,
            and you can undo this.
          </p>
        </TaskDialog>
      ),
    },
  ];
  return (
    <>
      {editing.undo && (
        <button type="button" className="button plain" onClick={editing.undo}>
          <Undo2 />
          Undo the last edit
        </button>
      )}
      <Menu items={items}>
        <Scissors />
        Edit
      </Menu>
    </>
  );
}

export function TrimDialog({ shot, fps, editing, onClose }: TrimDialogProps): ReactElement {
  const { clip } = shot.shown;
  const [isWhole, setWhole] = useState(false);
  const rate = framesPerSecond(clip?.fps ?? fps);
  const earliest = clip ? clip.first_number + clip.start : 1;
  const [first] = numbersShown(shot, fps);
  const last = first + Math.max(1, Math.round((shot.frames * rate) / framesPerSecond(fps))) - 1;
  return (
    <TaskDialog
      title={`Trim ${shot.name || 'the gap'}`}
      submitLabel="Trim"
      onClose={onClose}
      onSubmit={async (typed, work) => {
        const trim = isWhole ? null : trimToNumbers(shot, fps, Number(typed('first')), Number(typed('last')));
        await follow(api.film.trim.$post({ json: { shot: shot.id, trim } }), work);
        editing.onChanged();
      }}
    >
      {clip && (
        <p className="quiet">
          It has frames {earliest} to {clip.first_number + clip.end - 1}. The trim stays when a new take
          comes.
        </p>
      )}
      <div className="form-row">
        <InputField
          label="First frame"
          name="first"
          type="number"
          min={earliest}
          defaultValue={first}
          disabled={isWhole}
          required
        />
        <InputField
          label="Last frame"
          name="last"
          type="number"
          min={earliest}
          defaultValue={last}
          disabled={isWhole}
          required
        />
      </div>
      {shot.lot && shot.trim && (
        <CheckField label="Play each take whole" checked={isWhole} onChange={() => setWhole(!isWhole)} />
      )}
    </TaskDialog>
  );
}
