// Which part of a bag is wanted, and whether it is sound enough to be restored.
import { basename } from 'node:path';
import { type BagCheck, type BagProblem, hasOtherSigner } from '../../../common/archive.ts';
import { isFolderRecord } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted, firstFew, listed } from '../../../common/words.ts';
import { isLoneRecord } from '../../lots/lot.ts';
import { isReportFile } from '../../report/index.ts';
import { PAYLOAD } from '../../system/bags.ts';
import { inPayload, isLitter, isPayload, isWithin, keyOf } from '../bag/names.ts';

const MOST_NAMED = 5;

export interface Choice {
  /** One of several, by its path in the bag or its folder's name. */
  lot?: string;
  /** The whole payload, even where it is one lot. */
  all?: boolean;
}

/** The folder of the payload that is wanted, or "" for all of it. Only a lot that is named comes out of a damaged bag. */
export function choosePart(check: BagCheck, { lot, all }: Choice, payload: string[]): string {
  const folders = check.lots.map(({ path }) => path).filter((path) => !isLoneRecord(`/${path}`));
  const named = lot === undefined || all ? undefined : findFolder(folders, lot);
  refuseDamaged(check, folders, named);
  if (all) return '';
  const isOfFolder = payload.some(
    (name) => isFolderRecord(name) && !isWithin(inPayload(folders[0] ?? ''), name),
  );
  if (lot === undefined) return check.lots.length === 1 && !isOfFolder ? (folders[0] ?? '') : '';
  if (named !== undefined) return named;
  const has = folders.length > 0 ? `Name one of ${listed(folders.map(quoted))}.` : 'It holds no lots.';
  throw new Refusal(`${check.path} has no one lot named "${lot}". ${has}`);
}

function findFolder(folders: string[], lot: string): string | undefined {
  const wanted = keyOf(lot).replace(/^\/+|\/+$/g, '');
  const named = folders.filter((each) => keyOf(basename(each)) === wanted);
  return folders.find((each) => keyOf(each) === wanted) ?? (named.length === 1 ? named[0] : undefined);
}

function refuseDamaged(check: BagCheck, folders: string[], named: string | undefined): void {
  if (hasOtherSigner(check)) {
    throw new Refusal(
      `${check.path} is signed with the key ${check.signer?.public_key}, and not the one that you expect, so nothing was restored. Ask its maker which key is theirs.`,
    );
  }
  const damage = check.problems.filter(({ file, is_harmless }) => !is_harmless && !isLitter(file));
  const isWhole = (folder: string): boolean => damage.every((problem) => spares(problem, folder));
  if (damage.length === 0 || (named !== undefined && isWhole(named))) return;

  const sentences = damage.slice(0, MOST_NAMED).map(({ message }) => message);
  if (damage.length > MOST_NAMED)
    sentences.push(`Verifying it lists ${counted(damage.length - MOST_NAMED, 'more problem')}.`);
  sentences.push(`Use another copy of it, or copy what is sound out of its ${PAYLOAD} folder by hand.`);
  const whole = folders.filter(isWhole).map(quoted);
  if (whole.length > 0)
    sentences.push(`A lot that is whole can be restored alone (--lot): ${firstFew(whole)}.`);
  throw new Refusal(`${check.path} is damaged, so nothing was restored. ${sentences.join(' ')}`);
}

/** Damage to a manifest, an anchor or the signature casts doubt on every lot. */
function spares({ file }: BagProblem, folder: string): boolean {
  if (!isPayload(file)) return isReportFile(file);
  return folder !== '' && !isWithin(keyOf(inPayload(folder)), keyOf(file));
}

function quoted(name: string): string {
  return `"${name}"`;
}
