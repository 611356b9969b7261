// A signed note of a chain's length and head, which shows what the chain itself cannot (L16).
import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import schema from '../../../schemas/anchor.schema.json' with { type: 'json' };
import type { LedgerFault } from '../../common/decision.ts';
import type { Anchor } from '../../common/formats/anchor.ts';
import type { Trust } from '../../common/review/index.ts';
import {
  canonicalJson,
  checker,
  checkSignature,
  formatJson,
  homePath,
  readJson,
  replaceFile,
  sha256,
  signText,
  unlessMissing,
} from '../system/index.ts';
import { withKnownLedger } from './known.ts';
import { Chain, refusalFor } from './walk.ts';

const checkAnchor = checker<Anchor>(schema);

export function readAnchor(path: string): Promise<Anchor> {
  return readJson(path, checkAnchor);
}

/** An anchor for the ledger at `path`, which must be sound. */
export function anchorLedger(path: string): Promise<Anchor> {
  return withKnownLedger(path, { mode: 'shared' }, ({ chain, fault }) => {
    if (fault) throw refusalFor(path, fault);
    return anchorOf(chain);
  });
}

export function trustInAnchor({ signature, ...facts }: Anchor): Promise<Trust> {
  return checkSignature(canonicalJson(facts), signature);
}

/** A chain may have grown since it was anchored, and nothing else. */
export function faultAgainst({ entries, head }: Anchor, chain: Chain): LedgerFault | null {
  if (chain.length < entries) {
    const reason = `The ledger was shortened: it ends before entry ${chain.length + 1}, and its anchor counts ${entries}.`;
    return { kind: 'anchor', line: chain.length + 1, reason };
  }
  if (chain.headAt(entries) === head) return null;
  const reason = `The ledger was rewritten at or before this line: entry ${entries} is not the one in its anchor.`;
  return { kind: 'anchor', line: entries, reason };
}

/** Holds a ledger to what this studio last saw of it, and remembers how far it has grown since. */
export async function checkRememberedAnchor(path: string): Promise<LedgerFault | null> {
  const seen = await rememberedAnchor(path);
  return withChain(path, async (chain, fault) => {
    const problem = fault ?? (seen && faultAgainst(seen, chain));
    if (!problem && chain.length > (seen?.entries ?? 0)) await remember(path, chain);
    return problem;
  });
}

/** Accepts the chain as it now is, as after a switch of git branch. */
export function rememberAnchor(path: string): Promise<void> {
  return withChain(path, (chain, fault) => {
    if (fault) throw refusalFor(path, fault);
    return remember(path, chain);
  });
}

export async function rememberedAnchor(path: string): Promise<Anchor | null> {
  return unlessMissing(readAnchor(await anchorMemory(path)));
}

async function remember(path: string, chain: Chain): Promise<void> {
  await replaceFile(await anchorMemory(path), formatJson(await anchorOf(chain)));
}

async function anchorOf(chain: Chain): Promise<Anchor> {
  const facts = { format_version: 1, entries: chain.length, head: chain.head } as const;
  return { ...facts, signature: await signText(canonicalJson(facts)) };
}

/** A ledger that is not there counts as an empty one: deleting it is a way of shortening it. */
async function withChain<T>(
  path: string,
  task: (chain: Chain, fault: LedgerFault | null) => Promise<T>,
): Promise<T> {
  if (!(await unlessMissing(realpath(path)))) return task(new Chain(), null);
  return withKnownLedger(path, { mode: 'shared' }, ({ chain, fault }) => task(chain, fault));
}

export async function anchorMemory(path: string): Promise<string> {
  return homePath('anchors', `${sha256(join(await realpath(dirname(path)), basename(path)))}.json`);
}
