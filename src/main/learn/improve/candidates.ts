// The saved candidates of a folder, brought up to date with its ledgers and its policy.

import { access, constants, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import schema from '../../../../schemas/improvement.schema.json' with { type: 'json' };
import type { Candidate } from '../../../common/formats/candidate.ts';
import type { Improvement } from '../../../common/formats/improvement.ts';
import { IMPROVEMENTS } from '../../../common/names.ts';
import type { Work } from '../../../common/work.ts';
import { clearsAbsence, clearsFailure } from '../../results/index.ts';
import {
  bagAround,
  checker,
  formatJson,
  namesInFolder,
  pathInside,
  readJson,
  replaceFile,
  unlessMissing,
} from '../../system/index.ts';
import { type Case, casesOf, countLots, type Ledgers, lotsInTurn, readLedgers, witnessOf } from './cases.ts';
import { idOf, type Lesson, lessonsIn } from './lessons.ts';
import { diffFor } from './policies.ts';
import { lessonCautions, noteOn, wordingOf } from './wording.ts';

const RECORD = '.record.json';
const checkRecord = checker<Improvement>(schema);

export interface SavedCandidate {
  record: Improvement;
  /** Absent once the ledgers no longer bear the candidate out. */
  lesson?: Lesson;
  /** What promoting it would change now. */
  diff?: string;
}

export interface SavedCandidates {
  folder: string;
  ledgers: Ledgers;
  cases: Case[];
  items: SavedCandidate[];
}

const MOST_EVIDENCE = 64;

type Units = [name: RegExp, factor: number][];

/** A ledger's unit is free text. Tokens, GPU hours and other currencies have no rate, so they are neither. */
const DOLLARS: Units = [[/^(usd|(us ?)?(\$|dollars?))$/i, 1]];
const MILLISECONDS: Units = [
  [/^(ms|milliseconds?)$/i, 1],
  [/^(s|secs?|seconds?)$/i, 1000],
  [/^(mins?|minutes?)$/i, 60_000],
  [/^(h|hrs?|hours?)$/i, 3_600_000],
];

export async function readCandidates(folder: string, work: Work): Promise<SavedCandidates> {
  const [ledgers, saved] = await Promise.all([readLedgers(folder, work), readRecords(folder)]);
  const cases = casesOf(ledgers.sound);
  const items = new Map([...saved].map(([id, record]): [string, SavedCandidate] => [id, { record }]));
  for (const lesson of lessonsIn(cases)) {
    work.signal?.throwIfAborted();
    const earlier = saved.get(idOf(lesson));
    const diff = await diffFor(lesson, folder, ledgers.policyFolders);
    // A decision keeps the grounds that it was made on.
    const record = earlier && isDecided(earlier) ? earlier : proposal(lesson, diff, earlier);
    if (earlier || diff) items.set(idOf(lesson), { record, lesson, diff });
  }
  return { folder, ledgers, cases, items: [...items.values()] };
}

export function isDecided({ candidate: { status } }: Improvement): boolean {
  return status === 'promoted' || status === 'rejected';
}

export function proposal(lesson: Lesson, diff: string, earlier?: Improvement): Improvement {
  const id = idOf(lesson);
  const { title, ...prose } = wordingOf(lesson);
  const { baselineMetrics, figures } = metricsOf(lesson);
  const witnesses = lotsInTurn(lesson.cases).slice(0, MOST_EVIDENCE);
  return {
    format_version: 1,
    candidate: {
      schema: 'kxm.candidate.v1',
      id,
      kind: lesson.kind,
      status: earlier?.candidate.status ?? 'proposed',
      ...prose,
      evidenceRefs: witnesses.map((each) => each.id),
      baselineMetrics,
      proposedDiffPath: `${IMPROVEMENTS}/${id}.diff`,
      createdAt: earlier?.candidate.createdAt ?? new Date().toISOString(),
    },
    title,
    figures,
    evidence: witnesses.map((each) => ({ ...witnessOf(each), note: noteOn(each, lesson) })),
    cautions: lessonCautions(lesson),
    diff: diff || (earlier?.diff ?? ''),
    ...(earlier?.replay && { replay: earlier.replay }),
    moves: earlier?.moves ?? [],
  };
}

/** How often a fault came, what it cost, and how often the next entry was free of it. Pure. */
function metricsOf({
  kind,
  fault,
  cases,
}: Lesson): Pick<Candidate, 'baselineMetrics'> & Pick<Improvement, 'figures'> {
  const clears = kind === 'workflow-step' ? clearsAbsence : clearsFailure;
  const children = cases.flatMap((each) => each.children);
  const cleared = children.filter(({ input }) => clears(input, fault)).length;
  const [costs, latencies] = [statedIn(DOLLARS, cases), statedIn(MILLISECONDS, cases)];
  return {
    baselineMetrics: {
      recurrence: cases.length,
      meanCost: mean(costs),
      meanLatency: mean(latencies),
      verifyPassRate: cleared / (children.length || 1),
      rework: children.length - cleared,
    },
    figures: {
      lots: countLots(cases),
      children: children.length,
      costs: costs.length,
      latencies: latencies.length,
    },
  };
}

function statedIn(units: Units, cases: Case[]): number[] {
  return cases
    .flatMap(({ input: { runtime_cost: cost } }) =>
      units.flatMap(([name, factor]) => (cost && name.test(cost.unit.trim()) ? cost.value * factor : [])),
    )
    .filter(Number.isFinite);
}

/** 0 of none, as the format has it. It divides first, since a ledger's figures can overflow a sum. */
function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value / values.length, 0);
}

/** By id. A copy under another name, such as a sync tool leaves, is passed over. */
async function readRecords(folder: string): Promise<Map<string, Improvement>> {
  const names = await namesInFolder(await pathInside(folder, IMPROVEMENTS));
  const records = new Map<string, Improvement>();
  for (const name of names.filter((each) => each.endsWith(RECORD) && !each.startsWith('.'))) {
    const record = await readJson(await pathInside(folder, IMPROVEMENTS, name), checkRecord);
    if (name === record.candidate.id + RECORD) records.set(record.candidate.id, record);
  }
  return records;
}

export async function saveRecord(folder: string, record: Improvement): Promise<void> {
  const { candidate, diff } = checkRecord(record, 'The candidate');
  const files = { [RECORD]: formatJson(record), '.diff': diff, '.json': formatJson(candidate) };
  for (const [suffix, text] of Object.entries(files)) {
    const path = await pathInside(folder, IMPROVEMENTS, candidate.id + suffix);
    if ((await unlessMissing(readFile(path, 'utf8'))) !== text) await replaceFile(path, text);
  }
}

export function canSaveIn(folder: string): Promise<boolean> {
  return access(folder, constants.W_OK).then(
    () => !bagAround(join(folder, IMPROVEMENTS)),
    () => false,
  );
}
