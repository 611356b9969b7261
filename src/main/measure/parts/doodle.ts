import { findDoodle } from '../../lots/design.ts';
import { isBlank, strokesOf } from '../doodles/doodle.ts';
import type { ChosenDoodle } from '../doodles/types.ts';
import { notRun } from '../finding.ts';
import type { Supplier } from '../subject.ts';

export default {
  depends: async ({ lot }) => ({ drawing: await findDoodle(lot) }),
  supply: async ({ lot }) => {
    const strokes = strokesOf((await findDoodle(lot)) ?? []);
    if (isBlank(strokes)) return notRun('Give the lot the doodle that its character comes from.', 'doodle');
    return { strokes };
  },
} satisfies Supplier<ChosenDoodle>;
