// The mistakes that the demo asks its critic to find. Each spoils one thing in a sound walk.
import { CYCLE, type Motion, type Step } from './gait.ts';

const LATE_BY = 8;
const HANGS_FROM = CYCLE - 6;
const POPS = [20, 52];
const POP_FRAMES = 4;

export const FLAWS = {
  /** The steps are too short for the ground covered, so planted feet skate forwards. */
  slidingFeet: (motion: Motion): Motion => ({
    ...motion,
    steps: motion.steps.map((step) => ({ ...step, ahead: step.ahead * 0.3 })),
  }),

  /** One key of each stride has the neck short and thrown forwards. */
  pop: (motion: Motion): Motion => {
    const frame = motion.travel * CYCLE;
    const pops = POPS.some((start) => frame >= start && frame < start + POP_FRAMES);
    return pops ? { ...motion, neckSwing: 0.7, neckStretch: 0.65, headNod: 0.3 } : motion;
  },

  /** The near forefoot hangs in the air when it should land, then drops. */
  lateContact: (motion: Motion): Motion => ({
    ...motion,
    steps: motion.steps.map((step, leg) => (leg === 0 ? hang(step) : step)),
  }),
};

export type Flaw = keyof typeof FLAWS;

function hang(step: Step): Step {
  if (step.age >= LATE_BY && step.age < HANGS_FROM) return step;
  const isRising = step.age === HANGS_FROM;
  return isRising ? { ...step, lift: 1.5 } : { ...step, ahead: 0.36, lift: 2.2, curl: 0.3 };
}
