// Groups entries by what held them back, and keeps the groups that two lots share. Pure.
import type { CandidateKind } from '../../../common/formats/candidate.ts';
import type { RepairAction } from '../../../common/formats/take.ts';
import { isFinding } from '../../../common/learn/index.ts';
import { repairOf } from '../../../common/repairs.ts';
import { absencesOf, clearsFailure, failuresOf, isTurnedDown, resultsOf } from '../../results/index.ts';
import { sha256 } from '../../system/index.ts';
import { type Case, countLots, lastWordOn, repairsOf } from './cases.ts';

/** One try at mending a fault. */
interface RepairAttempt {
  lot: string;
  from: Case;
  to: Case;
  isCleared: boolean;
}

interface Group {
  fault: string;
  cases: Case[];
}

export type Skill = Group & { kind: 'skill'; repair: RepairAction; attempts: RepairAttempt[] };
export type Lesson = (Group & { kind: 'gate' | 'workflow-step' }) | Skill;

const FEWEST_LOTS = 2;
const PREFIXES: Record<CandidateKind, string> = { gate: 'gate', skill: 'skill', 'workflow-step': 'step' };

export function lessonsIn(cases: Case[]): Lesson[] {
  const heldBack = cases.filter(({ decision }) => decision.status !== 'accepted');
  const failures = groupsOf(heldBack, ({ input }) => failuresOf(input));
  const gates = groupsOf(heldBack, (each) =>
    failuresOf(each.input).filter((name) => isWorthAGate(each, name)),
  );
  const absences = groupsOf(heldBack, ({ input }) => absencesOf(input));
  return [
    ...gates.map((group): Lesson => ({ kind: 'gate', ...group })),
    ...failures.flatMap(skillsFor),
    ...absences.map((group): Lesson => ({ kind: 'workflow-step', ...group })),
  ];
}

/** Readable, and the same whatever the evidence. The hash keeps apart names that differ only in what is dropped. */
export function idOf(lesson: Lesson): string {
  const name = lesson.kind === 'skill' ? `${lesson.fault} ${lesson.repair}` : lesson.fault;
  const words =
    name
      .toLowerCase()
      .slice(0, 60)
      .match(/[a-z0-9]+/g) ?? [];
  return `${PREFIXES[lesson.kind]}_${[...words, sha256(name).slice(0, 6)].join('-')}`;
}

export function attemptsOn(from: Case, fault: string): RepairAttempt[] {
  return repairsOf(from).map((to) => ({
    lot: to.lot,
    from,
    to,
    isCleared: clearsFailure(lastWordOn(to).input, fault),
  }));
}

function groupsOf(cases: Case[], faultsOf: (each: Case) => string[]): Group[] {
  const seen = cases.flatMap((each) => faultsOf(each).map((fault) => ({ fault, each })));
  return [...Map.groupBy(seen, ({ fault }) => fault)]
    .map(([fault, own]) => ({ fault, cases: own.map(({ each }) => each) }))
    .filter((group) => countLots(group.cases) >= FEWEST_LOTS);
}

/** The critics' time was lost: they turned the take down, or the test would have it rejected whatever they said. */
function isWorthAGate({ input }: Case, name: string): boolean {
  return !isFinding(name) && (isTurnedDown(input) || resultsOf(input, name).some((test) => test.constraint));
}

/** A repair that fails more often than it works is no advice. */
function skillsFor({ fault, cases }: Group): Skill[] {
  const tried = cases.flatMap((each) => attemptsOn(each, fault));
  return [...Map.groupBy(tried, ({ to }) => repairOf(to.input).type)].flatMap(([repair, attempts]) => {
    const cured = attempts.flatMap(({ to, isCleared }) => (isCleared ? to : []));
    const works = countLots(cured) >= FEWEST_LOTS && cured.length * 2 >= attempts.length;
    return repair && works ? { kind: 'skill' as const, fault, cases, repair, attempts } : [];
  });
}
