import type { Parts } from '../specimen.ts';
import type { Supplier } from '../tested-take.ts';
import { categoryPart, classifierPart, doodlePart, referencesPart } from './doodles.ts';
import { feetPart } from './feet.ts';
import { glimpsesPart } from './glimpses.ts';
import { groundPart } from './ground.ts';
import { headPart } from './head.ts';
import { masksPart, performancePart } from './masks.ts';
import { motionPart } from './motion.ts';
import { pagePart } from './page.ts';
import { ledgerPart, sourcePart, verdictsPart } from './records.ts';
import { scenePart, shotPart } from './scene.ts';

export const SUPPLIERS: { [Name in keyof Parts]: Supplier<Parts[Name]> } = {
  category: categoryPart,
  classifier: classifierPart,
  doodle: doodlePart,
  feet: feetPart,
  glimpses: glimpsesPart,
  ground: groundPart,
  head: headPart,
  ledger: ledgerPart,
  masks: masksPart,
  motion: motionPart,
  page: pagePart,
  performance: performancePart,
  references: referencesPart,
  scene: scenePart,
  shot: shotPart,
  source: sourcePart,
  verdicts: verdictsPart,
};
