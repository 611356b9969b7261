// Taking the film's order and trims from an editor's file, after showing what was understood of it.
import { type ReactElement, useEffect, useEffectEvent, useId, useState } from 'react';
import { type Conformed, type FilmCut, MATCH_WORDS } from '../../../common/film.ts';
import { formatRate } from '../../../common/rate.ts';
import { counted, firstFew } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { CheckField, Dialog, Notices } from '../../ui/index.ts';
import { api, follow, navigate, TaskState, useTask } from '../client/index.ts';
import { MediaField, type Picked, TaskDialog, upload } from '../forms/index.ts';
import { useFilm } from './queries.ts';

interface TimelineDialogProps {
  cut: FilmCut;
  dropped?: Picked;
  onDone?: () => void;
  onClose: () => void;
}

interface UnderstoodProps {
  conformed: Conformed;
  lots: string[];
  onMatch: (clip: string, lot: string) => void;
}

/** For a timeline that was dropped on any page. It leads to the film. */
export function DroppedTimeline({
  picked,
  onClose,
}: {
  picked: Picked;
  onClose: () => void;
}): ReactElement | null {
  const { data, error } = useFilm({ isLive: false });
  if (error)
    return (
      <Dialog title="The film cannot be read" onClose={onClose}>
        <p>{error.message}</p>
      </Dialog>
    );
  if (!data?.film) return null;
  return (
    <TimelineDialog cut={data.film.cut} dropped={picked} onDone={() => navigate('/film')} onClose={onClose} />
  );
}

export function TimelineDialog({ cut, dropped, onDone, onClose }: TimelineDialogProps): ReactElement {
  const [asked, setAsked] = useState<{ picked?: Picked; matches: Record<string, string> }>({
    picked: dropped,
    matches: {},
  });
  const [conformed, setConformed] = useState<Conformed | null>(null);
  const reading = useTask();
  const { picked, matches } = asked;
  const send = async (how: { dry_run?: boolean; make_lots?: boolean }, work: Work): Promise<Conformed> => {
    if (!picked) throw new Error('Choose the timeline first.');
    return follow(
      api.film.timeline.$post({ json: { file: await upload(picked, work), matches, ...how } }),
      work,
    );
  };
  const read = useEffectEvent((_asked: unknown) => {
    if (picked)
      reading.start('Reading the timeline', async (work) =>
        setConformed(await send({ dry_run: true }, work)),
      );
    else reading.cancel();
  });
  useEffect(() => read(asked), [asked]);
  const lots = [...new Set([...cut.shots.flatMap(({ lot, name }) => (lot ? name : [])), ...cut.left_out])];
  return (
    <TaskDialog
      title="Follow an editor's timeline"
      submitLabel="Use this timeline"
      onClose={onClose}
      onSubmit={(typed, work) => send({ make_lots: Boolean(typed('make')) }, work).then(onDone)}
    >
      <MediaField
        label="Timeline"
        hint="Drop an OpenTimelineIO file (.otio) from your editing program"
        isRecord
        value={picked}
        onChange={(next) => {
          setConformed(null);
          setAsked({ picked: next, matches: {} });
        }}
      />
      {(reading.error || !conformed) && <TaskState task={reading} />}
      {conformed && (
        <Understood
          conformed={conformed}
          lots={lots}
          onMatch={(clip, lot) => setAsked({ picked, matches: { ...matches, [clip]: lot } })}
        />
      )}
    </TaskDialog>
  );
}

function Understood({ conformed, lots, onMatch }: UnderstoodProps): ReactElement {
  const { clips, fps, missing, left_out, warnings } = conformed;
  const lotList = useId();
  return (
    <>
      <p>
        It has {counted(clips.filter(({ clip }) => clip !== null).length, 'clip')}, at {formatRate(fps)} fps.
        Where a clip has the wrong lot, type the right one.
      </p>
      <div className="timeline-clips">
        <table aria-label="Clips">
          <thead>
            <tr>
              <th>Clip</th>
              <th>Lot</th>
              <th>Skips</th>
              <th>Frames</th>
            </tr>
          </thead>
          <tbody>
            {clips.map(({ clip, lot, match, trim }, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: clips may share a name, and never change places.
              <tr key={index}>
                <td>
                  <bdi>{clip ?? 'Gap'}</bdi>
                  <small className={match === 'name' || match === 'gap' ? 'quiet' : 'status caution'}>
                    {MATCH_WORDS[match]}
                  </small>
                </td>
                <td>
                  {clip !== null && (
                    <input
                      key={lot}
                      aria-label={`Lot of ${clip}`}
                      list={lotList}
                      defaultValue={lot ?? ''}
                      required
                      onKeyDown={(event) => {
                        // Enter would send the form before the new name had been looked up.
                        if (event.key !== 'Enter') return;
                        event.preventDefault();
                        event.currentTarget.blur();
                      }}
                      onBlur={({ target: { value } }) =>
                        value.trim() && value !== lot && onMatch(clip, value.trim())
                      }
                    />
                  )}
                </td>
                <td className="figures">{Math.round(trim.start)}</td>
                <td className="figures">{trim.frames}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <datalist id={lotList}>
        {lots.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Notices tone="caution" lines={warnings} />
      {left_out.length > 0 && (
        <p className="quiet">
          These lots are in no clip, and will be left out of the film: {firstFew(left_out)}.
        </p>
      )}
      {missing.length > 0 && (
        <CheckField
          name="make"
          label={missing.length > 1 ? `Make the ${missing.length} missing lots` : 'Make the missing lot'}
          defaultChecked
        />
      )}
    </>
  );
}
