// The film's screen, with its shots on one side and the shot that is playing on the other. Dailies are the same room.
import { type ReactElement, useDeferredValue, useEffect, useMemo, useState } from 'react';
import { dailiesOf } from '../../../common/dailies.ts';
import type { FilmShot } from '../../../common/film.ts';
import { holdFrame, type Shortcut, Store, useField } from '../../player/index.ts';
import { useDeciding } from '../approvals/index.ts';
import { api, follow } from '../client/index.ts';
import { leaveFocus } from '../desk/index.ts';
import { CutScreen } from './CutScreen.tsx';
import type { Editing } from './editing.tsx';
import type { OpenFilm } from './queries.ts';
import { ShotList } from './ShotList.tsx';
import { type NoteDesk, ShotNotes } from './ShotNotes.tsx';
import { ShotPanel } from './ShotPanel.tsx';
import { type Projection, takeShown, useProjection } from './useProjection.ts';

interface CutRoomProps {
  film: OpenFilm;
  /** At least one. */
  shots: FilmShot[];
  editing: Editing;
  isDailies: boolean;
}

export function CutRoom({ film, shots, editing, isDailies }: CutRoomProps): ReactElement {
  const { cut, seen, user, bag } = film;
  const projection = useProjection(cut, shots, isDailies);
  const { shot, index, goTo, controls } = projection;
  const [noteDesk] = useState<NoteDesk>(() => new Store({ notes: null }));
  const dailies = useMemo(
    () => (isDailies ? dailiesOf(cut.shots, seen, user) : null),
    [isDailies, cut, seen, user],
  );
  const take = takeShown(shot);
  useWatched(
    projection,
    dailies?.find((each) => each.is_new && each.shot === shot.id && each.take === take)?.stamp,
  );

  const moveOn = (): void => {
    if (!isDailies || index + 1 === shots.length) return;
    goTo(index + 1);
    controls.playback.change({ direction: 1 });
  };
  const { decide, asking } = useDeciding(film, moveOn);
  const answer = (decision: 'approved' | 'changes_asked'): void => {
    if (!shot.lot || take === undefined) return;
    if (decision === 'changes_asked') holdFrame(controls);
    decide({ lotKey: shot.lot.key, take, decision });
  };

  const answers: Shortcut[] = [
    {
      does: ['Approve the take', 'Ask for changes to the take'],
      keys: { Y: () => answer('approved'), R: () => answer('changes_asked') },
    },
  ];
  const canEdit = !bag && !isDailies;
  const sides = (
    <>
      <ShotList projection={projection} cut={cut} dailies={dailies} editing={canEdit ? editing : null} />
      <aside className="side" aria-label="The shot on the screen" onMouseDownCapture={leaveFocus}>
        <div className="side-scroll">
          <ShotPanel
            projection={projection}
            film={film}
            editing={canEdit ? editing : null}
            onDecided={moveOn}
          />
          {asking}
          <ShotNotes projection={projection} noteDesk={noteDesk} />
        </div>
      </aside>
    </>
  );
  // At a cut the picture comes first. Once it is paused, what is beside it must never be another shot's.
  const laterSides = useDeferredValue(sides);
  const isPlaying = useField(controls.playback, 'direction') !== 0;
  return (
    <main className="cut-room">
      <CutScreen
        projection={projection}
        noteDesk={noteDesk}
        title={film.name}
        shortcuts={bag ? [] : answers}
      />
      {isPlaying ? laterSides : sides}
    </main>
  );
}

/** A new take counts as watched once its last frame has been on the screen. */
function useWatched({ shot, controls: { playback } }: Projection, stamp: string | undefined): void {
  const { name } = shot;
  // A slow machine may drop the very last frame.
  const nearEnd = shot.start + Math.floor(0.9 * (shot.frames - 1));
  const end = shot.start + shot.frames;
  useEffect(() => {
    if (stamp === undefined) return undefined;
    const stop = playback.subscribe(() => {
      const frame = playback.state.presented?.frame ?? -1;
      if (frame < nearEnd || frame >= end) return;
      stop();
      // Where this fails, the take comes up once more.
      follow(api.film.seen.$post({ json: { takes: { [name]: stamp } } })).catch(() => {});
    });
    return stop;
  }, [playback, name, stamp, nearEnd, end]);
}
