// What stops a lot from being archived, and what its owner should know when it is.
import { join } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import { isUnfinished } from '../../../common/review/rounds.ts';
import { counted, firstFew } from '../../../common/words.ts';
import { Reading } from '../../catalog/reading.ts';
import { describeFault, readAnchoredHistory, readHistory } from '../../lots/history.ts';
import { type Lot, ledgerFile } from '../../lots/lot.ts';
import { allRoundStatuses } from '../../review/status.ts';
import { PAYLOAD } from '../../system/bags.ts';
import type { CheckedLot } from '../verify/check-lots.ts';
import type { Plan } from './plan.ts';

/** Signing a ledger that this studio knows to have been shortened or rewritten would vouch for the change. */
export async function refuseChangedLedgers(lots: Lot[]): Promise<void> {
  for (const lot of lots) {
    const { fault } = await readAnchoredHistory(lot);
    if (fault && fault.kind !== 'other_format') throw unsound(lot.path, describeFault(lot, fault));
  }
}

/** Another tool's ledger is kept as bytes, and a file that is cited from beyond the lot is listed if it is lost. */
export async function refuseFaults(
  { lot, problems }: CheckedLot,
  { path, not_found }: Plan['lots'][number],
  root: string,
): Promise<void> {
  const isForeign = (await readHistory(lot)).fault?.kind === 'other_format';
  const isExcused = (file: string): boolean =>
    (isForeign && file === ledgerFile(lot)) || (file.startsWith('../') && not_found.includes(file));
  const fault = problems.find(({ file }) => !isExcused(file));
  if (fault) throw unsound(join(root, path), fault.message.replaceAll(join(lot.bag ?? '', PAYLOAD), root));
}

export async function cautionsAbout(
  lots: Lot[],
  { files, links }: Plan,
  leftOut: string[],
): Promise<string[]> {
  const cautions: string[] = [];
  for (const lot of lots) {
    const rounds = await (await Reading.start(lot.path)).attempt(allRoundStatuses(lot));
    for (const { round } of rounds?.filter(isUnfinished) ?? [])
      cautions.push(
        `Round ${round} of "${lot.item.title}" is still open. Its sides stay sealed, and are not in the archive.`,
      );
  }
  if (links.length > 0)
    cautions.push(
      `A bag holds no links, so it has a copy of the files behind ${counted(links.length, 'link')}, such as ${links[0]}.`,
    );
  const escaped = files.find(({ name }) => name.includes('%'));
  if (escaped)
    cautions.push(
      `BagIt 1.0 lists the "%" in ${escaped.name} as "%25", so sha256sum and bagit.py 1.9 will not find that file.`,
    );
  const awkward = unportable(files.map(({ name }) => name));
  if (awkward.length > 0)
    cautions.push(
      `Windows or a Mac cannot hold ${firstFew(awkward)}, for a sign or the letter case in a name.`,
    );
  if (leftOut.length > 0)
    cautions.push(`The archive lacks ${firstFew(leftOut)}, which no lot in it holds or cites.`);
  return cautions;
}

function unportable(names: string[]): string[] {
  const alike = Map.groupBy(names, (name) => name.toLowerCase());
  return [...alike.values()].flatMap((same) =>
    same.length > 1 ? same : same.filter((name) => /[<>:"|?*\\\p{Cc}]|[. ](\/|$)/u.test(name)),
  );
}

function unsound(path: string, cause: string): Refusal {
  return new Refusal(
    `${path} fails its own checks. ${cause} Mend it first, or archive it as it is (--as-is).`,
  );
}
