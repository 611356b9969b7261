// A lot can follow a drawing program's export folder. The newest export there is its draft.
import { readdir, realpath, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import linkSchema from '../../../../schemas/export-link.schema.json' with { type: 'json' };
import type { ExportLink } from '../../../common/formats/export-link.ts';
import type { Draft, Exports } from '../../../common/lot.ts';
import { isZipName } from '../../../common/media-formats.ts';
import { Refusal } from '../../../common/refusal.ts';
import { FRAME_FOLDERS_DEEP } from '../../../common/sequences.ts';
import { sortMedia } from '../../media/index.ts';
import {
  checker,
  formatJson,
  hasSettled,
  homePath,
  lastChange,
  readJson,
  replaceFile,
  sha256,
  stampOf,
  unlessMissing,
} from '../../system/index.ts';
import type { Lot } from '../lot.ts';

const VECTOR_SHOT = /^shot.*\.json$/i;
/** An export that has not been written to for this long is taken to be finished. */
const QUIET_MS = 600;
const MAX_ENTRIES = 2000;

interface Export {
  name: string;
  files: string[];
}

const checkLink = checker<ExportLink>(linkSchema);
/** A folder's path means nothing on another machine, so it is not kept in the lot. */
export const exportLinkPath = (lot: Lot): string => homePath('exports', `${sha256(lot.path)}.json`);
const readLink = (lot: Lot): Promise<ExportLink | null> =>
  unlessMissing(readJson(exportLinkPath(lot), checkLink));

export async function followExports(lot: Lot, folder: string | null): Promise<void> {
  if (folder === null) return rm(exportLinkPath(lot), { force: true });
  const link: ExportLink = { format_version: 1, folder: await realpath(folder) };
  await exportsIn(link.folder);
  await replaceFile(exportLinkPath(lot), formatJson(link));
}

/** The export with this stamp was kept or put away, and is no longer a draft. */
export async function settleDraft(lot: Lot, stamp: string): Promise<void> {
  const link = await readLink(lot);
  if (link) await replaceFile(exportLinkPath(lot), formatJson({ ...link, handled: stamp }));
}

export async function readExports(lot: Lot): Promise<Exports> {
  const link = await readLink(lot);
  if (!link) return { folder: null, draft: null, is_writing: false };
  const [newest] = await newestFirst(link.folder);
  const isWriting = newest !== undefined && !hasSettled(newest.files, QUIET_MS);
  const draft = newest && !isWriting ? draftOf(newest) : null;
  const isHandled =
    link.handled !== undefined && [draft?.stamp, draft?.left_over?.stamp].includes(link.handled);
  return { folder: link.folder, draft: isHandled ? null : draft, is_writing: isWriting };
}

/** The files of the export that the animator saw, as long as they are unchanged. It need not be the newest. */
export async function draftFiles(lot: Lot, stamp: string): Promise<string[]> {
  const link = await readLink(lot);
  for (const { files } of link ? await newestFirst(link.folder) : []) {
    const seen = [withoutLeftovers(files), files].find((each) => stampOf(each) === stamp);
    if (seen) return seen;
  }
  throw new Refusal('The export has changed since it was shown. Look at the new one first.');
}

function draftOf({ name, files }: Export): Draft {
  const fresh = withoutLeftovers(files);
  const frames = files.length - fresh.length;
  return { name, stamp: stampOf(fresh), ...(frames > 0 && { left_over: { frames, stamp: stampOf(files) } }) };
}

/**
 * A shorter export leaves the end of a longer one behind: frames that were finished before any of the new ones
 * was written. A first frame that is newer than all the rest was only retouched.
 */
function withoutLeftovers(files: string[]): string[] {
  const times = files.map((file) => lastChange([file]));
  const latestFrom = [...times];
  for (let at = times.length - 2; at >= 0; at--)
    latestFrom[at] = Math.max(times[at] as number, latestFrom[at + 1] as number);
  let earliest = times[0] as number;
  for (let count = 2; count < files.length; count++) {
    earliest = Math.min(earliest, times[count - 1] as number);
    if (earliest - (latestFrom[count] as number) > QUIET_MS) return files.slice(0, count);
  }
  return files;
}

async function newestFirst(folder: string): Promise<Export[]> {
  const dated = (await exportsIn(folder)).map((each) => ({ each, time: lastChange(each.files) }));
  return dated.sort((a, b) => b.time - a.time).map(({ each }) => each);
}

async function exportsIn(folder: string, depth: number = 0): Promise<Export[]> {
  if (depth === 0 && !(await stat(folder)).isDirectory()) throw new Refusal(`${folder} is not a folder.`);
  const entries = (await unlessMissing(readdir(folder, { withFileTypes: true }))) ?? [];
  const visible = entries.filter(({ name }) => !name.startsWith('.'));
  const names = visible.filter((entry) => entry.isFile()).map(({ name }) => name);
  const { movies, sequences } = await sortMedia(folder, names);
  const singles = [...movies, ...names.filter((name) => isZipName(name) || VECTOR_SHOT.test(name))];
  const within = visible.filter((entry) => entry.isDirectory());
  // An export's own folder may only wrap another, as in walk/PNG.
  const isWrapper =
    within.length === 1 && singles.length + sequences.length === 0 && depth < FRAME_FOLDERS_DEEP;
  const folders = depth === 0 || isWrapper ? within : [];
  if (singles.length + folders.length > MAX_ENTRIES) {
    throw new Refusal(
      `${folder} holds more than ${MAX_ENTRIES} movies and folders. Export to a folder of its own.`,
    );
  }
  const inner = (
    await Promise.all(folders.map(({ name }) => exportsIn(join(folder, name), depth + 1)))
  ).flat();
  return [
    ...singles.map((name) => ({ name, files: [join(folder, name)] })),
    ...sequences.map((frames) => ({
      name: basename(folder),
      files: frames.map(({ name }) => join(folder, name)),
    })),
    ...(depth === 0 ? inner : inner.map((each) => ({ ...each, name: basename(folder) }))),
  ];
}
