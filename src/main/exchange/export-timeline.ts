// A cut, or takes by name, as an OpenTimelineIO timeline that refers to the lots' own files.
import { join, parse } from 'node:path';
import { isPassed } from '../../common/cut.ts';
import { commonFormat, type FilmCut, type FilmShot, placeShots } from '../../common/film.ts';
import { isSameFolderName, suggestFolderName } from '../../common/names.ts';
import { notesOnTake } from '../../common/notes.ts';
import { formatRate, type Rate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { listed } from '../../common/words.ts';
import { type Exported, eachReported, type Work } from '../../common/work.ts';
import { inspectLot, viewLot } from '../catalog/index.ts';
import { readCut, shotClipOf } from '../film/index.ts';
import { type Lot, openWithKeys } from '../lots/index.ts';
import { exportFile } from '../system/index.ts';
import { destination } from './destination.ts';
import { formatTimeline, type OtioObject, timeline } from './otio.ts';
import { clipOfShot, mediaOf, standingOfShot } from './shot-clips.ts';

interface TimelineClip {
  lot: string;
  take: string;
  /** Whether it is approved or accepted. */
  selected: boolean;
  fps: Rate;
  frames: number;
  markers: number;
  rendered: boolean;
}

interface TimelineChoice extends Pick<Lot, 'within'> {
  /** By name, in place of the cut: whole, and in this order within each lot. */
  takes?: string[];
}

interface ExportedTimeline extends Exported {
  clips: TimelineClip[];
  /** The paths of the lots that gave no take. */
  left_out: string[];
}

/** `from` is a lot, or a folder of lots. */
export async function exportTimeline(
  from: string,
  { takes, within }: TimelineChoice,
  output: string,
  work: Work = {},
): Promise<ExportedTimeline> {
  const cut = await readCut(from, work);
  const lots = cut.shots.flatMap(({ lot }) => lot ?? []);
  const path = destination(output, '.otio', lots);
  const { dir, name } = parse(path);
  const { shots, fps: filmFps } = takes ? await cutOfTakes(cut, takes, within, work) : cut;
  const [objects, clips]: [OtioObject[], TimelineClip[]] = [[], []];
  for (const shot of eachReported(shots, 'Writing the timeline', work)) {
    const standing = standingOfShot(shot);
    if (!shot.lot || !standing || shot.shown.kind !== 'take') {
      // Only an editor's trim says how long a shot with no take is to be.
      if (shot.trim) objects.push(clipOfShot(shot, filmFps, null));
      continue;
    }
    const inspection = await inspectLot(shot.lot.path, { within });
    const [{ lot }, { take }] = [inspection, shot.shown];
    const picture = await openWithKeys(lot, take, work);
    const stem = join(dir, `${name}-media`, suggestFolderName(`${shot.name}-${take}`));
    const media = await mediaOf(shot, filmFps, picture, (hash) => `${stem}-${hash}.mp4`, work);
    const notes = notesOnTake(await viewLot(inspection), take);
    objects.push(clipOfShot(shot, filmFps, { picture, media, notes }));
    const { fps, frames } = picture.clip;
    const selected = isPassed(standing);
    clips.push({
      lot: lot.path,
      take,
      selected,
      fps,
      frames,
      markers: notes.length,
      rendered: media.rendered,
    });
  }
  const absent = lots.filter((lot) => !clips.some((clip) => clip.lot === lot.path));
  const reasons = absent.map(({ title, cut: { state } }) => {
    if (takes) return `"${title}" has no take of that name, and is left out.`;
    return `"${title}" ${state === 'in_round' ? 'is left out while critics are judging it blind' : 'has no take, and is left out'}.`;
  });
  if (clips.length === 0) throw new Refusal([`${from} gives no take for a timeline.`, ...reasons].join(' '));
  await exportFile(path, formatTimeline(timeline(name, filmFps, objects)));
  const warnings = [...cut.warnings, ...reasons, ...rateWarnings(clips, filmFps)];
  return { path, clips, left_out: absent.map((lot) => lot.path), warnings };
}

/** A take that is asked for by name is given even while critics judge it, which a cut never does. */
async function cutOfTakes(
  cut: FilmCut,
  wanted: string[],
  within: string | undefined,
  work: Work,
): Promise<Pick<FilmCut, 'shots' | 'fps'>> {
  const shots: FilmShot[] = [];
  for (const shot of cut.shots) {
    if (!shot.lot || shot.id !== shot.name) continue;
    const inspection = await inspectLot(shot.lot.path, { within });
    const { takes } = await viewLot(inspection);
    for (const { name, standing } of wanted.flatMap((typed) =>
      takes.filter(({ name }) => isSameFolderName(name, typed)),
    )) {
      const clip = shotClipOf(await openWithKeys(inspection.lot, name, work));
      shots.push({
        ...shot,
        trim: null,
        shown: { kind: 'take', take: name, clip },
        takes: [{ name, standing, clip }],
      });
    }
  }
  const unknown = wanted.filter(
    (typed) => !shots.some(({ shown }) => isSameFolderName(shown.take ?? '', typed)),
  );
  if (unknown.length > 0)
    throw new Refusal(
      `${cut.folder} has no take named ${listed(unknown.map((name) => `"${name}"`))}. Check the name.`,
    );
  const { fps } = commonFormat(shots);
  return { shots: placeShots(shots, fps), fps };
}

function rateWarnings(clips: TimelineClip[], fps: Rate): string[] {
  const rates = [...new Set(clips.map((clip) => formatRate(clip.fps)))];
  if (rates.length === 1) return [];
  return [
    `The takes run at ${listed(rates)} fps. Each keeps its rate, and the timeline has ${formatRate(fps)}.`,
  ];
}
