import { type ChosenDoodle, creditOf, isBlank, strokesOf } from '../../doodles/index.ts';
import { findDesign, findDoodle } from '../../lots/index.ts';
import { notRun } from '../finding.ts';
import type { Supplier } from '../subject.ts';

export default {
  depends: async ({ lot }) => ({ drawing: await findDoodle(lot) }),
  supply: async ({ lot }) => {
    const design = await findDesign(lot);
    if (!design) return notRun('Give the lot the doodle that its character comes from.', 'doodle');
    const strokes = strokesOf(design.drawing);
    return isBlank(strokes) ? notRun("The lot's doodle is blank.") : { strokes, credit: creditOf(design) };
  },
} satisfies Supplier<ChosenDoodle>;
