// How often a fault came, what it cost, and how often the next entry was free of it. Pure.
import type { Candidate } from '../../../common/formats/candidate.ts';
import type { Improvement } from '../../../common/formats/improvement.ts';
import { clearsAbsence, clearsFailure } from '../../review/outcome/faults.ts';
import { type Case, countLots } from './cases.ts';
import type { Lesson } from './lessons.ts';

type Units = [name: RegExp, factor: number][];

/** A ledger's unit is free text. Tokens, GPU hours and other currencies have no rate, so they are neither. */
const DOLLARS: Units = [[/^(usd|(us ?)?(\$|dollars?))$/i, 1]];
const MILLISECONDS: Units = [
  [/^(ms|milliseconds?)$/i, 1],
  [/^(s|secs?|seconds?)$/i, 1000],
  [/^(mins?|minutes?)$/i, 60_000],
  [/^(h|hrs?|hours?)$/i, 3_600_000],
];

export function metricsOf({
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
