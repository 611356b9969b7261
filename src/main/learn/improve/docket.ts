// The saved candidates of a folder, brought up to date with its ledgers and its policy.
import type { Improvement } from '../../../common/formats/improvement.ts';
import { IMPROVEMENTS } from '../../../common/names.ts';
import type { Work } from '../../../common/work.ts';
import { type Case, casesOf, lotsInTurn, whereIs } from './cases.ts';
import { type Ledgers, readLedgers } from './ledgers.ts';
import { idOf, type Lesson, lessonsIn } from './lessons.ts';
import { metricsOf } from './metrics.ts';
import { diffFor } from './policies.ts';
import { readRecords } from './records.ts';
import { cautionsAbout, noteOn, wordingOf } from './wording.ts';

export interface Item {
  record: Improvement;
  /** Absent once the ledgers no longer bear the candidate out. */
  lesson?: Lesson;
  /** What promoting it would change now. */
  diff?: string;
}

export interface Docket {
  folder: string;
  ledgers: Ledgers;
  cases: Case[];
  items: Item[];
}

const MOST_EVIDENCE = 64;

export async function readDocket(folder: string, work: Work): Promise<Docket> {
  const [ledgers, saved] = await Promise.all([readLedgers(folder, work), readRecords(folder)]);
  const cases = casesOf(ledgers.sound);
  const items = new Map([...saved].map(([id, record]): [string, Item] => [id, { record }]));
  for (const lesson of lessonsIn(cases)) {
    work.signal?.throwIfAborted();
    const earlier = saved.get(idOf(lesson));
    const diff = await diffFor(lesson, folder, ledgers.shelves);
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
    evidence: witnesses.map((each) => ({ ...whereIs(each), note: noteOn(each, lesson) })),
    cautions: cautionsAbout(lesson),
    diff: diff || (earlier?.diff ?? ''),
    ...(earlier?.replay && { replay: earlier.replay }),
    moves: earlier?.moves ?? [],
  };
}
