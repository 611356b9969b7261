// A round's grades in its lot: the rules' at closing, then any that people add.

import schema from '../../../schemas/mark-sheet.schema.json' with { type: 'json' };
import type { GradeRecord } from '../../common/formats/mark-sheet.ts';
import type { Reveal } from '../../common/formats/reveal.ts';
import type { Round } from '../../common/formats/round.ts';
import type { Verdict } from '../../common/formats/verdict.ts';
import type { Grade, GradingView } from '../../common/review/index.ts';
import { addFile, type Hashed, type Lot, namesIn, readRecord } from '../lots/index.ts';
import { AlteredEvidence, ROUNDS, readReveal, readVerdict, verdictFile } from '../rounds/index.ts';
import { canonicalJson, checker, checkSignature, formatJson, sha256, signText } from '../system/index.ts';
import { listCommitment } from './expected.ts';
import { gradeByRules, HOW_RULES_GRADE } from './rules.ts';

const checkGrades = checker<GradeRecord>(schema);

const gradeFile = (round: string, suffix = ''): string => `${ROUNDS}/${round}.marking${suffix}.json`;

export async function addGrades(
  lot: Lot,
  reveal: Hashed<Reveal>,
  own: Pick<GradeRecord, 'number' | 'marked_at' | 'by' | 'how' | 'marks'>,
): Promise<void> {
  const facts = { format_version: 1, round: reveal.record.round, reveal_sha256: reveal.sha256, ...own };
  const text = formatJson(
    checkGrades({ ...facts, signature: await signText(canonicalJson(facts)) }, 'The marking'),
  );
  // Named by its hash, so that grades added in two copies of a lot can be merged.
  const suffix = own.by.kind === 'person' ? `-${sha256(text).slice(0, 8)}` : '';
  await addFile(lot, gradeFile(facts.round, suffix), text);
}

export async function gradeAtClosing(lot: Lot, reveal: Hashed<Reveal>): Promise<void> {
  const { outcome, expected, verdicts, ended_at } = reveal.record;
  if (outcome !== 'closed' || !expected) return;
  const marks: GradeRecord['marks'] = [];
  for (const { id, sha256 } of verdicts) {
    const verdict = await readVerdict(lot, id);
    if (verdict?.sha256 !== sha256) throw new AlteredEvidence(verdictFile(id), 'is not what the critic sent');
    const { action = '', animals = '' } = verdict.record.answers as NonNullable<Verdict['answers']>;
    const marked = gradeByRules(expected.items, { action: String(action), animals: String(animals) });
    marks.push(...marked.map((mark) => ({ verdict: id, ...mark })));
  }
  const by = { kind: 'rules', name: 'Sweatbox' } as const;
  await addGrades(lot, reveal, { number: 1, marked_at: ended_at, by, how: HOW_RULES_GRADE, marks });
}

/** Null unless the round has closed and is of a kind that is marked. */
export async function readGrading(lot: Lot, round: Round): Promise<GradingView | null> {
  const reveal = round.expected_commitment ? await readReveal(lot, round.id) : null;
  if (reveal?.record.outcome !== 'closed') return null;
  const { expected } = reveal.record;
  if (!expected || listCommitment(round.id, expected) !== round.expected_commitment) {
    throw new AlteredEvidence(reveal.file, 'does not hold the list that was sealed');
  }
  const sheets = await readGradeFiles(lot, reveal);
  const standing = new Map<string, Grade>();
  for (const { record } of sheets) {
    for (const mark of record.marks) standing.set(`${mark.verdict}/${mark.item}`, { ...mark, by: record.by });
  }
  return {
    expected: expected.items,
    marks: [...standing.values()],
    sheets: sheets.map(({ file, record: { by, marked_at } }) => ({ file, by, marked_at })),
  };
}

/** Oldest first. */
async function readGradeFiles(lot: Lot, reveal: Hashed<Reveal>): Promise<Hashed<GradeRecord>[]> {
  const { round } = reveal.record;
  const added = (await namesIn(lot, ROUNDS)).flatMap((name) => {
    const [, id, suffix] = /^(.+)\.marking(-[0-9a-f]{8})\.json$/.exec(name) ?? [];
    return id === round ? gradeFile(round, suffix) : [];
  });
  const sheets: Hashed<GradeRecord>[] = [];
  for (const file of [gradeFile(round), ...added]) {
    const stored = await readRecord(lot, file, checkGrades);
    if (!stored) throw new AlteredEvidence(file, 'is missing');
    const { signature, ...facts } = stored.record;
    if ((await checkSignature(canonicalJson(facts), signature)) === 'invalid')
      throw new AlteredEvidence(file, 'has changed since it was signed');
    if (facts.reveal_sha256 !== reveal.sha256)
      throw new AlteredEvidence(reveal.file, `is not what ${file} marked`);
    sheets.push(stored);
  }
  return sheets.sort(
    ({ record: a }, { record: b }) => a.number - b.number || a.marked_at.localeCompare(b.marked_at),
  );
}
