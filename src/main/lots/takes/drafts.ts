// A lot can follow a drawing program's export folder. The newest export there is its draft.
import { readdir, realpath, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import linkSchema from '../../../../schemas/export-link.schema.json' with { type: 'json' };
import type { ExportLink } from '../../../common/formats/export-link.ts';
import type { Draft, Exports } from '../../../common/lot.ts';
import { Refusal } from '../../../common/refusal.ts';
import { groupSequences, isImageName } from '../../media/index.ts';
import { replaceFile } from '../../system/durable.ts';
import { unlessMissing } from '../../system/errors.ts';
import { sha256 } from '../../system/hash.ts';
import { formatJson, readJson } from '../../system/json.ts';
import { homePath } from '../../system/places.ts';
import { checker } from '../../system/schema.ts';
import { hasSettled, lastChange, stampOf } from '../../system/stamp.ts';
import type { Lot } from '../lot.ts';

const SINGLE_FILE = /\.(mp4|m4v|mov|mkv|webm|avi|gif|mxf)$|^shot.*\.json$/i;
/** An export that has not been written to for this long is taken to be finished. */
const QUIET_MS = 600;
const MAX_ENTRIES = 2000;

interface Export {
  name: string;
  files: string[];
}

const checkLink = checker<ExportLink>(linkSchema);
/** A folder's path means nothing on another machine, so it is not kept in the lot. */
const linkPath = (lot: Lot): string => homePath('exports', `${sha256(lot.path)}.json`);
const readLink = (lot: Lot): Promise<ExportLink | null> => unlessMissing(readJson(linkPath(lot), checkLink));

export async function followExports(lot: Lot, folder: string | null): Promise<void> {
  if (folder === null) return rm(linkPath(lot), { force: true });
  const link: ExportLink = { format_version: 1, folder: await realpath(folder) };
  await exportsIn(link.folder);
  await replaceFile(linkPath(lot), formatJson(link));
}

/** The export with this stamp was kept or put away, and is no longer a draft. */
export async function settleDraft(lot: Lot, stamp: string): Promise<void> {
  const link = await readLink(lot);
  if (link) await replaceFile(linkPath(lot), formatJson({ ...link, handled: stamp }));
}

export async function readExports(lot: Lot): Promise<Exports> {
  const link = await readLink(lot);
  if (!link) return { folder: null, draft: null, is_writing: false };
  const newest = await newestIn(link.folder);
  const isWriting = newest !== null && !hasSettled(newest.files, QUIET_MS);
  const draft = newest && !isWriting ? draftOf(newest) : null;
  return { folder: link.folder, draft: draft?.stamp === link.handled ? null : draft, is_writing: isWriting };
}

/** The path of the draft's media, as long as it is still what the animator saw. */
export async function draftPath(lot: Lot, stamp: string): Promise<string> {
  const link = await readLink(lot);
  const newest = link && (await newestIn(link.folder));
  if (newest && draftOf(newest).stamp === stamp) return newest.files[0] as string;
  throw new Refusal('The export has changed since it was shown. Look at the new one first.');
}

function draftOf({ name, files }: Export): Draft {
  return { name, stamp: stampOf(files) };
}

async function newestIn(folder: string): Promise<Export | null> {
  // A sequence is written from its first frame to its last, so those two date it.
  const dated = (await exportsIn(folder)).map((each) => ({
    each,
    time: lastChange([each.files[0], each.files.at(-1)] as string[]),
  }));
  return dated.sort((a, b) => b.time - a.time)[0]?.each ?? null;
}

async function exportsIn(folder: string, isInner: boolean = false): Promise<Export[]> {
  if (!isInner && !(await stat(folder)).isDirectory()) throw new Refusal(`${folder} is not a folder.`);
  const entries = (await unlessMissing(readdir(folder, { withFileTypes: true }))) ?? [];
  const visible = entries.filter(({ name }) => !name.startsWith('.'));
  const names = visible.filter((entry) => entry.isFile()).map(({ name }) => name);
  const singles = names.filter((name) => SINGLE_FILE.test(name));
  const folders = isInner ? [] : visible.filter((entry) => entry.isDirectory());
  if (singles.length + folders.length > MAX_ENTRIES) {
    throw new Refusal(
      `${folder} holds more than ${MAX_ENTRIES} movies and folders. Export to a folder of its own.`,
    );
  }
  const sequences = groupSequences(names.filter(isImageName)).filter(([first]) => first?.number !== null);
  const inner = await Promise.all(folders.map(({ name }) => exportsIn(join(folder, name), true)));
  return [
    ...singles.map((name) => ({ name, files: [join(folder, name)] })),
    ...sequences.map((frames) => ({
      name: basename(folder),
      files: frames.map(({ name }) => join(folder, name)),
    })),
    ...inner.flat(),
  ];
}
