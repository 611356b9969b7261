import { CAMEL } from './animals/camel.ts';
import { COW } from './animals/cow.ts';
import { GIRAFFE } from './animals/giraffe.ts';
import type { WalkFlaw } from './gait.ts';
import { DESERT, type Landscape, MEADOW, SAVANNA } from './scenery.ts';
import type { Staging } from './stage.ts';

export interface DemoShot extends Staging {
  id: string;
  /** Critics see it, so it gives no hint of the flaw. */
  title: string;
  category: string;
  landscape: Landscape;
  flaw: WalkFlaw;
  repair: { action: 'redraw_key' | 'retime' | 'repair_tracking'; note: string };
}

export const DEMO_SHOTS: DemoShot[] = [
  {
    id: 'giraffe-walk',
    title: 'A giraffe crosses the savanna',
    category: 'giraffe',
    animal: GIRAFFE,
    landscape: SAVANNA,
    follow: 0.6,
    flaw: 'pop',
    repair: { action: 'redraw_key', note: 'Redrew the two keys on which the neck popped forwards.' },
  },
  {
    id: 'cow-walk',
    title: 'A cow strolls through the meadow',
    category: 'cow',
    animal: COW,
    landscape: MEADOW,
    // Sliding shows best against ground that stands still.
    follow: 0,
    flaw: 'slidingFeet',
    repair: {
      action: 'repair_tracking',
      note: 'Pinned each hoof to the ground, so that it no longer slides.',
    },
  },
  {
    id: 'camel-walk',
    title: 'A camel walks the dunes',
    category: 'camel',
    animal: CAMEL,
    landscape: DESERT,
    follow: 0.4,
    flaw: 'lateContact',
    repair: {
      action: 'retime',
      note: 'The near forefoot landed eight frames late. It now lands with the footage.',
    },
  },
];

/** Of the demo's takes. Not the user, who must be free to judge. */
export const DEMO_AUTHOR = 'Sweatbox demo';
