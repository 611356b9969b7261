// A four-beat walk, for any animal: when each foot lands, and how the rest follows.

/** Frames in one stride, and how many of them a foot spends on the ground. */
export const CYCLE = 32;
const STANCE = 20;

/** The frame on which each foot first lands: near fore, far fore, near hind, far hind. */
const LANDINGS = [8, 24, 0, 16];

export interface Step {
  /** Frames since the foot was due to land. */
  age: number;
  /** In strides, from where it would be if the animal stood still. */
  ahead: number;
  /** 0 on the ground, 1 at the top of an ordinary step. */
  lift: number;
  /** Radians by which the hoof is tipped onto its toe. */
  curl: number;
}

export interface Gait {
  /** In strides since frame 0. */
  travel: number;
  steps: Step[];
  /** Pixels by which the body sinks. */
  bob: number;
  /** Radians, clockwise. */
  pitch: number;
  neckSwing: number;
  headNod: number;
  earFlap: number;
  /** The neck's length, as a share of its own. */
  neckStretch: number;
  /** The swing of each link of the tail, from the root. */
  tail: number[];
  blinks: boolean;
}

const LATE_BY = 8;
const HANGS_FROM = CYCLE - 6;
const POPS = [20, 52];
const POP_FRAMES = 4;

export const FLAWS = {
  /** The steps are too short for the ground covered, so planted feet skate forwards. */
  slidingFeet: (motion: Gait): Gait => ({
    ...motion,
    steps: motion.steps.map((step) => ({ ...step, ahead: step.ahead * 0.3 })),
  }),

  /** One key of each stride has the neck short and thrown forwards. */
  pop: (motion: Gait): Gait => {
    const frame = motion.travel * CYCLE;
    const pops = POPS.some((start) => frame >= start && frame < start + POP_FRAMES);
    return pops ? { ...motion, neckSwing: 0.7, neckStretch: 0.65, headNod: 0.3 } : motion;
  },

  /** The near forefoot hangs in the air when it should land, then drops. */
  lateContact: (motion: Gait): Gait => ({
    ...motion,
    steps: motion.steps.map((step, leg) => (leg === 0 ? hang(step) : step)),
  }),
};

export type WalkFlaw = keyof typeof FLAWS;

export function walkCycle(frame: number): Gait {
  // Each part answers the one that carries it a few frames later, which makes the overlap.
  const sway = (perStride: number, delay: number): number =>
    Math.cos((2 * Math.PI * perStride * (frame - delay)) / CYCLE);
  return {
    travel: frame / CYCLE,
    steps: LANDINGS.map((landing) => step((frame - landing + CYCLE) % CYCLE)),
    bob: 2 * sway(2, 10),
    pitch: 0.016 * sway(2, 12),
    neckSwing: 0.05 * sway(2, 13),
    headNod: 0.06 * sway(2, 16),
    earFlap: -0.22 * sway(2, 19),
    neckStretch: 1,
    tail: [0, 1, 2, 3].map((link) => (0.1 + 0.09 * link) * sway(1, 3 * link)),
    blinks: frame >= 40 && frame < 44,
  };
}

function step(age: number): Step {
  const swing = Math.max(0, (age - STANCE) / (CYCLE - STANCE));
  const carried = swing * swing * (3 - 2 * swing);
  return {
    age,
    ahead: (STANCE / 2 - age) / CYCLE + carried,
    lift: Math.sin(Math.PI * swing ** 0.85),
    curl: 1.1 * Math.sin(Math.PI * swing ** 0.65),
  };
}

/** The mistakes that the demo asks its critic to find. Each spoils one thing in a sound walk. */
function hang(step: Step): Step {
  if (step.age >= LATE_BY && step.age < HANGS_FROM) return step;
  const isRising = step.age === HANGS_FROM;
  return isRising ? { ...step, lift: 1.5 } : { ...step, ahead: 0.36, lift: 2.2, curl: 0.3 };
}
