// One lot: whether any of it can be used, and what ties it to other lots.
import { open } from 'node:fs/promises';
import type { LedgerEntry } from '../../../common/decision.ts';
import type { Reason } from '../../../common/formats/data-card.ts';
import type { Work } from '../../../common/work.ts';
import type { Reading } from '../../catalog/reading.ts';
import { roundOfEntry } from '../../lots/citation.ts';
import { describeFault, readAnchoredHistory } from '../../lots/history.ts';
import { type Lot, ledgerFile, lotFile } from '../../lots/lot.ts';
import { readPolicy } from '../../lots/policy.ts';
import { unlessMissing } from '../../system/errors.ts';
import { madeUpIn, readHoldings } from '../holdings.ts';
import { Artifacts } from './artifacts.ts';
import { keyOf } from './candidate.ts';
import { readDocket } from './docket.ts';
import { citesMadeUp, declared, doodleIdentities, sourceIdentities } from './identities.ts';
import { overturnedIn } from './overturned.ts';
import { Thresher } from './thresher.ts';
import type { Harvest } from './types.ts';

export async function harvestLot(reading: Reading, name: string, { signal }: Work): Promise<Harvest> {
  const { lot } = reading;
  const holdings = await readHoldings(reading);
  const docket = await readDocket(reading);
  const policy = await reading.attempt(readPolicy(lot));
  const { entries = [], fault } = (await reading.attempt(readAnchoredHistory(lot))) ?? {};
  const isSynthetic =
    Boolean(lot.item.synthetic) ||
    holdings.isDemo ||
    entries.some((entry) => roundOfEntry(entry) && citesMadeUp(entry)) ||
    [...docket.rounds.values()].some(({ round }) => round?.record.synthetic);
  const harvest: Harvest = {
    lot: name,
    found: { entries: fault ? await entryLines(lot) : entries.length, verdicts: docket.verdicts },
    candidates: [],
    omissions: [],
    faults: [],
    links: [],
    media: holdings.media,
    madeUp: isSynthetic ? [...madeUpIn(holdings), ...entries.map(entryIdentity)] : [],
    overturned: overturnedIn(entries).map(keyOf),
    guessers: [],
    unknownSigners: [],
  };
  if (isSynthetic) return leftOutWhole(harvest, 'synthetic');

  if (fault) harvest.faults.push({ reason: 'faulty_ledger', message: describeFault(lot, fault) });
  for (const message of reading.problems) harvest.faults.push({ reason: 'unreadable_lot', message });
  const [first] = harvest.faults;
  if (!first) {
    const byRevision = new Map(entries.map((entry) => [entry.input.revision, entry]));
    const setting = { lot, name, holdings, byRevision, artifacts: new Artifacts(lot, holdings, signal) };
    await new Thresher(harvest, setting, signal).run(entries, docket, policy?.trusted_keys ?? []);
  }

  const own = [
    ...holdings.media.keys(),
    ...sourceIdentities(holdings.facts),
    ...doodleIdentities(holdings.design),
  ];
  const links = [own, ...entries.map((entry) => linksOf(entry, entries))];
  for (const { identities } of harvest.candidates) links.push(identities);
  // A lot is one shot of one character, whether or not it names either. A batch holds many.
  harvest.links = lot.item.kind === 'batch' ? links : [links.flat()];
  return first ? leftOutWhole(harvest, first.reason) : harvest;
}

export function leftOutWhole(harvest: Harvest, reason: Reason): Harvest {
  const { entries, verdicts } = harvest.found;
  return {
    ...harvest,
    candidates: [],
    omissions: [
      { set: 'episodes', reason, count: entries },
      { set: 'pairs', reason, count: verdicts },
    ],
  };
}

function entryIdentity(entry: LedgerEntry): string {
  return `entry:${keyOf(entry)}`;
}

/** An entry goes with its source and with its parent. */
function linksOf(entry: LedgerEntry, [first = entry]: LedgerEntry[]): string[] {
  const { revision, parent, source } = entry.input;
  const line = [revision, parent].flatMap((each) => (each === null ? [] : `line:${first.id}:${each}`));
  return [entryIdentity(entry), ...line, ...declared(source.identity)];
}

/** Past a fault nothing is read as an entry, but the card still counts what is lost. */
async function entryLines(lot: Lot): Promise<number> {
  await using file = await unlessMissing(open(await lotFile(lot, ledgerFile(lot))));
  let count = 0;
  for await (const line of file?.readLines({ autoClose: false }) ?? []) if (line.includes('{')) count++;
  return count;
}
