// Is everything in a lot still what its hashes and signatures say it was?

import type { LedgerFault } from '../../common/decision.ts';
import type { StoredFile } from '../../common/formats/take.ts';
import type { LotCheck, Problem } from '../../common/lot.ts';
import { SOUNDTRACK_FILE } from '../../common/names.ts';
import type { Work } from '../../common/work.ts';
import { eachReported } from '../../common/work.ts';
import { readGrading } from '../grading/index.ts';
import {
  APPROVALS,
  annotationsFile,
  approvalNames,
  type Citation,
  citationsOf,
  describeFault,
  FOLLOWED_FILE,
  FOOTAGE_FILE,
  FOOTAGE_FOLDER,
  followCitation,
  followedMasksFile,
  type Lot,
  ledgerFile,
  lostApprovals,
  lotFile,
  pinnedSoundtrack,
  REMOVED,
  readAnchoredHistory,
  readApproval,
  readFollowed,
  readPolicy,
  readRemoved,
  readSoundtrack,
  readSource,
  readTake,
  removedAsLot,
  snapshotOf,
  TAKES,
  takeFile,
  takeMediaFolder,
  takeNames,
} from '../lots/index.ts';
import { pinCitations } from '../marks/index.ts';
import { rankingIds, readEndedRanking, readRanking } from '../rankings/index.ts';
import {
  AlteredEvidence,
  readReveal,
  readRound,
  readSignedVerdict,
  requireAsCited,
  roundFile,
  roundIds,
  roundState,
  takeCitation,
  verdictFile,
} from '../rounds/index.ts';
import { messageOrThrow, publicKeyIfMade, sha256OfFile, unlessMissing } from '../system/index.ts';

/** Gathers one problem for each file, however many checks it fails. */
class Findings {
  readonly problems = new Map<string, Problem>();
  readonly signers = new Set<string>();
  readonly expected: Citation[] = [];

  add(problem: Problem): void {
    if (!this.problems.has(problem.file)) this.problems.set(problem.file, problem);
  }

  expect(folder: string, files: (StoredFile | undefined)[]): void {
    for (const file of files)
      if (file) this.expected.push({ file: `${folder}/${file.name}`, sha256: file.sha256 });
  }

  /** Runs a check of `file`, and takes its refusal as a problem. */
  async attempt(file: string, check: () => Promise<unknown>): Promise<void> {
    try {
      await check();
    } catch (error) {
      this.add({
        file: error instanceof AlteredEvidence ? error.file : file,
        message: messageOrThrow(error),
      });
    }
  }
}

/** The SHA-256 of a file named from the lot, or null where there is none. */
type HashOf = (file: string) => Promise<string | null>;

/** A caller that has hashed the files already passes `hashOf`. */
export async function checkLot(
  given: Lot,
  work: Work = {},
  hashOf: HashOf = async (file) => unlessMissing(sha256OfFile(await lotFile(given, file), work.signal)),
): Promise<LotCheck> {
  const lot = snapshotOf(given);
  const findings = new Findings();
  await findings.attempt(ledgerFile(lot), () => checkLedger(lot, findings));
  await findings.attempt(FOOTAGE_FILE, () => expectFootage(lot, findings));
  await findings.attempt(FOLLOWED_FILE, () => expectFollowed(lot, findings));
  await findings.attempt(SOUNDTRACK_FILE, async () => {
    const track = await readSoundtrack(lot);
    if (track) findings.expected.push(track);
  });
  for (const name of await takeNames(lot)) {
    await findings.attempt(takeFile(name), () => expectTake(lot, name, findings));
  }
  for (const id of await roundIds(lot))
    await findings.attempt(roundFile(id), () => checkRound(lot, id, findings));
  for (const id of await rankingIds(lot))
    await findings.attempt(roundFile(id), () => checkRankingFiles(lot, id, findings));
  await findings.attempt(APPROVALS, () => checkApprovals(lot, findings));
  await findings.attempt(REMOVED, () => expectReplacedFootage(lot, findings));
  await checkHashes(lot, findings, hashOf, work);
  const problems = [...findings.problems.values()];
  return { ok: problems.length === 0, problems, unknown_signers: [...findings.signers] };
}

async function checkLedger(lot: Lot, findings: Findings): Promise<void> {
  const { entries, fault } = await readAnchoredHistory(lot);
  for (const entry of entries) findings.expected.push(...citationsOf(entry));
  if (fault)
    findings.add({
      file: ledgerFile(lot),
      message: describeFault(lot, fault),
      remedy: remedyFor(lot, fault),
    });
}

function remedyFor(lot: Lot, { kind }: LedgerFault): Problem['remedy'] {
  if (lot.bag) return undefined;
  if (kind === 'anchor') return 'accept';
  return kind === 'torn' || kind === 'fork' ? 'recover' : undefined;
}

/** `under` is where in the lot it lies, if it has been replaced. */
async function expectFootage(lot: Lot, findings: Findings, under: string = ''): Promise<void> {
  const source = await readSource(lot);
  findings.expect(under + FOOTAGE_FOLDER, source?.record.footage.files ?? []);
  if (source?.masks) findings.expect(under + source.masks.folder, source.masks.media.files);
}

async function expectReplacedFootage(lot: Lot, findings: Findings): Promise<void> {
  for (const { what, is_kept, folder } of await readRemoved(lot))
    if (what === 'footage' && is_kept)
      await expectFootage(await removedAsLot(lot, folder), findings, `${folder}/`);
}

async function expectFollowed(lot: Lot, findings: Findings, take?: string): Promise<void> {
  const followed = await readFollowed(lot, take);
  if (followed) findings.expected.push({ file: followedMasksFile(followed, take), sha256: followed.sha256 });
}

async function expectTake(lot: Lot, name: string, findings: Findings): Promise<void> {
  const take = (await readTake(lot, name))?.record;
  findings.expect(takeMediaFolder(name), take?.media.files ?? []);
  findings.expect(`${TAKES}/${name}`, [take?.poses, take?.camera]);
  await findings.attempt(annotationsFile(name), () => expectFollowed(lot, findings, name));
}

async function checkRankingFiles(lot: Lot, id: string, findings: Findings): Promise<void> {
  findings.expected.push(...(await readRanking(lot, id)).record.takes.map(takeCitation));
  for (const { signed } of (await readEndedRanking(lot, id))?.answers ?? [])
    if (signed.trust === 'unknown_signer') findings.signers.add(signed.receipt.signature.public_key);
}

async function checkRound(lot: Lot, id: string, findings: Findings): Promise<void> {
  const [round, reveal, policy] = await Promise.all([
    readRound(lot, id),
    readReveal(lot, id),
    readPolicy(lot),
  ]);
  for (const pin of [round.record.before, round.record.after]) {
    if (pin) findings.expected.push(takeCitation(pin));
  }
  if (round.record.soundtrack) findings.expected.push(await pinnedSoundtrack(lot, round.record.soundtrack));
  if (!reveal) return;
  if ((await roundState(lot, id)) === 'closing') {
    const message = `Round ${id} has ended, but its decision is not in the ledger or a receipt is missing. Close the round again to finish it.`;
    findings.add({ file: reveal.file, message });
  }
  await findings.attempt(reveal.file, () => readGrading(lot, round.record));
  for (const listed of reveal.record.verdicts) {
    await findings.attempt(verdictFile(listed.id), async () => {
      const { trust, receipt } = await readSignedVerdict(
        lot,
        round,
        reveal.record,
        listed,
        policy.trusted_keys,
      );
      findings.expected.push(...pinCitations(receipt));
      if (trust === 'unknown_signer') findings.signers.add(receipt.signature.public_key);
    });
  }
}

async function checkApprovals(lot: Lot, findings: Findings): Promise<void> {
  const signers = new Set<string>();
  for (const name of await approvalNames(lot)) {
    await findings.attempt(`${APPROVALS}/${name}`, async () => {
      const approval = (await readApproval(lot, name))?.record;
      if (!approval) return;
      findings.expect(APPROVALS, approval.previous);
      findings.expected.push({ file: takeFile(approval.take), sha256: approval.take_sha256 });
      signers.add(approval.signature.public_key);
    });
  }
  for (const { name } of await lostApprovals(lot)) {
    const file = `${APPROVALS}/${name}`;
    const message = `${file} is missing or has changed since this studio last saw it. Restore it from a copy of the lot.`;
    findings.add({ file, message, remedy: 'accept_approvals' });
  }
  if (signers.size === 0) return;
  const trusted = (await readPolicy(lot)).trusted_keys.map((key) => key.toLowerCase());
  for (const key of signers.difference(new Set([...trusted, await publicKeyIfMade()])))
    findings.signers.add(key);
}

async function checkHashes(lot: Lot, findings: Findings, hashOf: HashOf, work: Work): Promise<void> {
  const expected: Citation[] = [];
  for (const citation of findings.expected) expected.push(await followCitation(lot, citation));
  const byFile = [...Map.groupBy(expected, ({ file }) => file)];
  for (const [file, citations] of eachReported(byFile, 'Checking files', work)) {
    await findings.attempt(file, async () => {
      const found = await hashOf(file);
      for (const citation of citations) requireAsCited(citation, found);
    });
  }
}
