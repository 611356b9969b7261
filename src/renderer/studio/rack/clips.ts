// The clips among some files, and what each is evidently for. A dialog shows the guess before anything is made.
import { isImageName, isMovieName } from '../../../common/media-formats.ts';
import { isSheetName, nameFromFile } from '../../../common/names.ts';
import { candidatesAmong, groupSequences } from '../../../common/sequences.ts';
import { inNaturalOrder } from '../../../common/words.ts';
import type { Picked, PickedFile } from '../forms/index.ts';

export interface FoundClip {
  /** Among the files that were given. */
  path: string;
  media: Picked;
  /** The shot that its name suggests. */
  shot: string;
  isFootage: boolean;
}

export type Roles = Partial<Record<'before' | 'after' | 'source', Picked>>;

/** As people name a reference, and as phones name a clip. */
const FOOTAGE = /(^|[^a-z])(ref|reference|source|footage)([^a-z]|$)|^(img|vid|pxl|mvi|dsc)_/i;
/** Such as "v2", "take 10", "v2b" and "v1.1". */
const VERSION = /(?<![a-z])(?:v|ver|version|take)[\s._-]?(\d+(?:\.\d+)?[a-z]?)(?![a-z])/i;
const DATE = /(?<!\d)(20\d\d[._-]?[01]\d[._-]?[0-3]\d)(?!\d)/;
const OLD = /(?<![a-z])old(?![a-z])/i;
/** "(1)" after a number marks a second download, but "shot (1)" and "shot (2)" are two shots. */
const ENDINGS = /old|new|copy|wip|frames|(final|ref|reference|source|footage)\d?|(?<=\d ?)\(\d\)/;
/** What starts or ends a clip's name and is no part of its shot's. */
const AFFIXES = new RegExp(
  `^ref(erence)?[\\s._-]+|((^|[\\s._-]+|(?<=\\d))(${VERSION.source}|${DATE.source}|${ENDINGS.source}))+$`,
  'gi',
);
const NUMBERED_SHOT = /(^|[^a-z])(sh|shot|sc|scene|cut)[\s._-]?\d/i;

/** Each movie, folder of frames and exposure sheet under `folder`, with a shot's takes oldest first. */
export function clipsIn(folder: string, files: PickedFile[]): FoundClip[] {
  const clips = mediaIn(folder, files, '').map(([path, media]): FoundClip => {
    const own = media.isFolder ? media.name : nameFromFile(media.name);
    const names = [folder, ...path.split('/').slice(0, -1), own];
    // "sh010/v2.mov" is of the shot that its folder names.
    const shot = names.map((name) => name.replace(AFFIXES, '')).findLast(Boolean) ?? 'shot';
    return { path, media, shot, isFootage: FOOTAGE.test(own) };
  });
  return clips.sort((a, b) => inNaturalOrder(a.shot, b.shot) || byAge(a, b));
}

/** Two takes may have any names, so different names mean shots only if they are many or numbered as shots. */
export function areSeveralShots(clips: FoundClip[]): boolean {
  const shots = new Set(clips.flatMap(({ shot, isFootage }) => (isFootage ? [] : shot)));
  return shots.size > 1 && (clips.length > 3 || shots.values().every((shot) => NUMBERED_SHOT.test(shot)));
}

/** Of takes, the last two. Of three clips that are not one shot's and have no telling name, the earliest is the footage. */
export function rolesOf(clips: FoundClip[]): Roles {
  const inOrder = clips.toSorted(byAge);
  const isMixed = clips.length === 3 && new Set(clips.map(({ shot }) => shot)).size > 1;
  const source = inOrder.find(({ isFootage }) => isFootage) ?? (isMixed ? inOrder[0] : undefined);
  const [after, before] = inOrder.filter((clip) => clip !== source).reverse();
  return { before: before?.media, after: after?.media, source: source?.media };
}

/** Copying changes a file's date, so what its name says counts for more. */
export function byAge(a: FoundClip, b: FoundClip): number {
  const by = (mark: RegExp): number => {
    const [ofA, ofB] = [a, b].map(({ media }) => mark.exec(media.name)?.[1]);
    return ofA && ofB ? inNaturalOrder(ofA, ofB) : 0;
  };
  const old = ({ media }: FoundClip): number => Number(OLD.test(media.name));
  const saved = ({ media }: FoundClip): number => media.files[0]?.file.lastModified ?? 0;
  return by(VERSION) || by(DATE) || old(b) - old(a) || saved(a) - saved(b);
}

/** The paths of the files that are in none of the clips. */
export function filesBesides(clips: FoundClip[], { files }: Picked): string[] {
  const used = new Set(clips.flatMap(({ media }) => media.files.map(({ file }) => file)));
  return files.flatMap(({ path, file }) => (used.has(file) ? [] : path));
}

function mediaIn(name: string, all: PickedFile[], above: string): [path: string, media: Picked][] {
  const { '': own = [], ...inner } = Object.groupBy(all, ({ path }) => /^[^/]*\//.exec(path)?.[0] ?? '');
  const here = above.slice(0, -1) || name;
  if (own.some(({ path }) => isSheetName(path))) return [[here, { name, files: all, isFolder: true }]];
  const movies = own.filter(({ path }) => isMovieName(path));
  const images = new Map(own.filter(({ path }) => isImageName(path)).map((each) => [each.path, each]));
  const runs = candidatesAmong(groupSequences([...images.keys()])).filter((run) => run.length > 1);
  return [
    ...movies.map((movie): [string, Picked] => [
      above + movie.path,
      { name: movie.path, files: [movie], isFolder: false },
    ]),
    ...runs.map((run): [string, Picked] => {
      const files = run.map((frame) => images.get(frame.name) as PickedFile);
      const stem = run[0]?.name.replace(/[\s._-]*\d+\.\w+$/, '') || name || 'frames';
      return runs.length === 1 && name
        ? [here, { name, files, isFolder: true }]
        : [above + stem, { name: stem, files, isFolder: true }];
    }),
    ...Object.entries(inner).flatMap(([folder, files = []]) => {
      const within = files.map(({ path, file }) => ({ path: path.slice(folder.length), file }));
      return mediaIn(folder.slice(0, -1), within, above + folder);
    }),
  ];
}
