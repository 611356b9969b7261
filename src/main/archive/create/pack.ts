// Filling a folder with a bag.
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import manifest from '../../../../package.json' with { type: 'json' };
import { inUnits } from '../../../common/archive.ts';
import type { BagContents } from '../../../common/formats/bag-contents.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { anchorLedger } from '../../ledger/index.ts';
import { anchorFile, type Lot, ledgerFile, readHistory } from '../../lots/index.ts';
import { rememberHash } from '../../media/index.ts';
import type { LotInBag } from '../../report/index.ts';
import { BAG_DECLARATION, formatJson, portablePath, sha256 } from '../../system/index.ts';
import {
  formatManifest,
  type Listed,
  OUR_ALGORITHM,
  OUR_MANIFEST,
  OUR_TAG_MANIFEST,
} from '../bag/manifest.ts';
import { INFO_FILE, inPayload, isPayload } from '../bag/names.ts';
import { signManifest } from '../bag/signature.ts';
import { CONTENTS_FILE, formatDeclaration, formatTags, OUR_DECLARATION } from '../bag/tag-files.ts';
import { type ReadFiles, readFiles, sizeOf } from '../files/read-files.ts';
import { listTree } from '../files/tree.ts';
import type { BagPlan } from './plan.ts';

/** Resolves to the digests of the bytes as they were read, by their names in the bag. */
export async function copyPayload(
  { root, files, emptyFolders }: BagPlan,
  bag: string,
  work: Work,
): Promise<ReadFiles> {
  for (const name of emptyFolders) await mkdir(join(bag, inPayload(name)), { recursive: true });
  const reads = files.map((file) => ({
    ...file,
    algorithms: [OUR_ALGORITHM],
    copyTo: join(bag, inPayload(file.name)),
  }));
  const found = await readFiles(root, reads, 'Copying', work);
  const lost = files.find(({ name }) => !found.has(name));
  if (lost) throw new Refusal(`${join(root, lost.name)} could not be copied. Check both disks.`);
  // The page is made from the copies, which need not be hashed again for it.
  for (const { name, copyTo } of reads) rememberHash(copyTo, found.get(name)?.[OUR_ALGORITHM] as string);
  return new Map(found.entries().map(([name, digests]) => [inPayload(name), digests]));
}

/** Only a sound ledger is vouched for. */
export async function packAnchor(bag: string, lot: Lot): Promise<LotInBag> {
  const [folder, path] = [portablePath(bag, lot.path), join(lot.path, ledgerFile(lot))];
  if (!existsSync(path) || (await readHistory(lot)).fault) return { folder };
  const anchor = await anchorLedger(path);
  await put(bag, { [anchorFile(bag, lot)]: formatJson(anchor) });
  return { folder, ledger: { file: portablePath(bag, path), anchor } };
}

/** Lists and signs all that the folder now holds. The declaration comes last: until then no tool takes it for a bag. */
export async function sealBag(
  bag: string,
  payload: ReadFiles,
  contents: BagContents,
  work: Work,
): Promise<void> {
  await put(bag, { [CONTENTS_FILE]: formatJson(contents) });
  const { files } = await listTree(bag, work);
  const reads = files.flatMap((file) =>
    isPayload(file.name) ? [] : { ...file, algorithms: [OUR_ALGORITHM] },
  );
  const beside = listing(await readFiles(bag, reads, 'Signing', work));
  const tags = {
    [OUR_MANIFEST]: formatManifest(listing(payload)),
    [INFO_FILE]: describeBag(contents, sizeOf(files) - sizeOf(reads), payload.size),
    ...(await signManifest(formatManifest([...listing(payload), ...beside]))),
  };
  const declaration = { [BAG_DECLARATION]: formatDeclaration(OUR_DECLARATION) };
  const written = Object.entries({ ...tags, ...declaration }).map(([name, data]) => ({
    name,
    digest: sha256(data),
  }));
  await put(bag, {
    ...tags,
    [OUR_TAG_MANIFEST]: formatManifest([...beside, ...written]),
    ...declaration,
  });
}

function describeBag({ created_at, lots }: BagContents, bytes: number, files: number): string {
  const about = lots.length === 1 ? `the lot "${lots[0]?.title}"` : counted(lots.length, 'lot');
  return formatTags([
    ['Bag-Software-Agent', `Sweatbox ${manifest.version}`],
    ['Bagging-Date', created_at.slice(0, 10)],
    ['External-Description', `Animation and its reviews: ${about}. Open index.html to watch.`],
    ['Bag-Size', inUnits(bytes)],
    ['Payload-Oxum', `${bytes}.${files}`],
  ]);
}

function listing(found: ReadFiles): Listed[] {
  return [...found].map(([name, digests]) => ({ name, digest: digests[OUR_ALGORITHM] as string }));
}

async function put(bag: string, files: Record<string, string | Buffer>): Promise<void> {
  for (const [name, data] of Object.entries(files)) {
    const path = join(bag, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, data, { flag: 'wx', flush: true });
  }
}
