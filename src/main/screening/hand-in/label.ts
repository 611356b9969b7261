// What a file's names say of its author, its shot and its version. Pure.
import { slug } from '../../../common/names.ts';
import type { HandedMedia } from './walk.ts';

export interface Label {
  /** Empty where the names do not say. */
  author: string;
  shot: string;
  isSource: boolean;
  /** Each suffix in its names, from the left. Higher is later. */
  version: number[];
}

type Suffix = number | 'source';

export const LAST = Number.MAX_SAFE_INTEGER;
const SUFFIXES: [RegExp, Suffix][] = [
  [/^(source|ref|reference|footage)s?$/i, 'source'],
  [/^(old|before|previous|original|orig|draft|wip)$/i, -1],
  [/^(new|after|final|latest|fixed|revised|updated|corrected|redo)$/i, LAST],
];
/** A suffix counts only at the end of a name, so that "old man" and "final battle" stay titles. */
const LAST_WORD = /(?:^|[\s._-]+|(?=v\d))((?:v|ver|version|take|rev|revision)[\s._-]?(\d{1,6})|[a-z]+)$/i;
/** "final2" is "final v2". */
const NUMBERED_WORD = /(?<=^|[\s._-])(final|new|old|draft|wip)[\s._-]?(\d{1,2})$/i;
/** What a browser, the Finder and Explorer add to a second file of one name. */
const COPY_NUMBER = /([\s_-]+copy( \d+)?)?(\s*\(\d+\))?$/i;
/** What Moodle and Canvas add to the names in a download. */
const COURSE_IDS = /_\d+_assignsubmission_[a-z]+_?|(_late)?(_\d{4,}){2}(?=_)/i;
const SAYS_NOTHING = /^(frames?|renders?|exports?|output|images?|pngs?|shot|late|)$/i;

export function labelOf({ names, frames }: Omit<HandedMedia, 'path'>): Label {
  const label = readNames(names);
  // Frames can lie straight in their author's folder.
  const isAuthors = !label.author && frames !== undefined && slug(frames) !== slug(label.shot);
  return isAuthors ? readNames([...names, frames]) : label;
}

function readNames(names: string[]): Label {
  const read = names.map((name) =>
    withoutSuffixes(
      name.normalize().replace(COURSE_IDS, '').replace(COPY_NUMBER, '').replace(NUMBERED_WORD, '$1 v$2'),
    ),
  );
  const suffixes = read.flatMap((each) => each.suffixes);
  const [first, ...inner] = read.map(({ text }) => text).filter((text) => !SAYS_NOTHING.test(text));
  const isFolder = inner.length > 0 || first !== read.at(-1)?.text;
  const [author, shot] = isFolder ? [first ?? '', shotIn(first ?? '', inner)] : splitName(first ?? '');
  return {
    author: spaced(author),
    shot: spaced(shot),
    isSource: suffixes.includes('source'),
    version: suffixes.filter((suffix) => suffix !== 'source'),
  };
}

function withoutSuffixes(name: string): { text: string; suffixes: Suffix[] } {
  const [ending = '', word = '', digits] = LAST_WORD.exec(name) ?? [];
  const suffix = digits ? Number(digits) : SUFFIXES.find(([pattern]) => pattern.test(word))?.[1];
  if (suffix === undefined) return { text: name.trim(), suffixes: [] };
  const { text, suffixes } = withoutSuffixes(name.slice(0, -ending.length));
  return { text, suffixes: [...suffixes, suffix] };
}

/** "author_shot" or "author - shot". A name with neither is a shot's alone. */
function splitName(name: string): [author: string, shot: string] {
  const [, author = '', shot = name] = /^(.+?) - (.+)$/.exec(name) ?? /^(.+?)_(.+)$/.exec(name) ?? [];
  return [author, shot];
}

/** The names inside an author's folder, without what they repeat: "walk" for "walk/author_walk". */
function shotIn(author: string, names: string[]): string {
  const said = new Set(slug(author).split('-'));
  const words = names.flatMap((name) => {
    const own = spaced(name).split(' ');
    const start = own.findIndex((word) => !said.has(slug(word)) && slug(word) !== slug(author) && slug(word));
    for (const word of own) said.add(slug(word));
    return start < 0 ? [] : own.slice(start);
  });
  return words.join(' ');
}

function spaced(name: string): string {
  return name.replace(/[\s_]+/g, ' ').trim();
}
