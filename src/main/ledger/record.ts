// Starting a ledger and adding to it (L8, L15).
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { LedgerEntry } from '../../common/decision.ts';
import type { LedgerInput } from '../../common/formats/ledger-input.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  decodeText,
  nameFile,
  parseExact,
  readSmallFile,
  refuseWriteInBag,
  syncFolder,
} from '../system/index.ts';
import { seal } from './entry.ts';
import { storedInput } from './input.ts';
import { withKnownLedger } from './known.ts';
import { payloadHash } from './link.ts';
import { refusalFor } from './walk.ts';

/** Fails where the file exists. */
export async function initLedger(path: string): Promise<void> {
  refuseWriteInBag(path);
  await writeFile(path, '', { flag: 'wx', flush: true }).catch((error) =>
    Promise.reject(nameFile(error, path)),
  );
  await syncFolder(dirname(path));
}

/** Resolves once the entry is on the disk. */
export async function recordEntry(path: string, input: LedgerInput): Promise<LedgerEntry> {
  return JSON.parse(await recordInput(path, input, 'The entry'));
}

/** Records the input in a JSON file, and resolves to the entry's canonical text. */
export async function recordFile(path: string, file: string): Promise<string> {
  return recordInput(path, parseExact(decodeText(await readSmallFile(file), file), file), file);
}

/** Records what `parseExact` read from `what`, and resolves to the entry's canonical text. */
export async function recordInput(path: string, given: unknown, what: string): Promise<string> {
  const input = storedInput(given, what);
  return await withKnownLedger(path, { mode: 'exclusive' }, async (ledger, file) => {
    const { chain, fault, payloads } = ledger;
    if (fault) throw refusalFor(path, fault);
    const link = seal(input, chain.length + 1, chain.head);
    const objection = chain.objectionTo(link);
    if (objection) throw new Refusal(`${path}: ${objection.reason} Nothing was recorded.`);
    const twin = payloads.get(payloadHash(link));
    if (twin !== undefined) {
      throw new Refusal(
        `${path}: "${link.revision}" is a duplicate candidate payload: only its name and parent differ from "${twin}". Nothing was recorded.`,
      );
    }
    await ledger.append(file, link);
    return link.text;
  });
}
