import type { Bar } from '../../common/formats/measurements.ts';
import type { TestEntry } from '../../common/measure/index.ts';
import { type Finding, isLack } from './finding.ts';
import type { Parts, Specimen } from './specimen.ts';
import { backgroundHolds } from './tests/background.ts';
import { lineBoil } from './tests/boil.ts';
import { footContacts } from './tests/contacts.ts';
import { keysTell, preferred, replayed, sameCharacter, storyReads } from './tests/critics.ts';
import { runsForwards } from './tests/direction.ts';
import { framesRead, keysRead, strokeCount } from './tests/doodle-keys.ts';
import { notFootage } from './tests/drawn.ts';
import { footSlide } from './tests/foot-slide.ts';
import { foundFeet } from './tests/found-feet.ts';
import { foundHead } from './tests/found-head.ts';
import { headArc } from './tests/head-arc.ts';
import { doodleLikeness } from './tests/likeness.ts';
import { takeMoves } from './tests/moves.ts';
import { occlusion } from './tests/occlusion.ts';
import { planesParallax } from './tests/parallax.ts';
import { pathMatch } from './tests/path.ts';
import { poseFit } from './tests/pose-fit.ts';
import { proportions } from './tests/proportions.ts';
import { criticPage, ledgerVerifies, objectSources, sheetIsWhole, sourceIsWhole } from './tests/records.ts';
import { strokeMatch } from './tests/stroke-match.ts';
import { doodleStyle } from './tests/style.ts';
import { keepsTiming } from './tests/timing.ts';
import { traceRecall } from './tests/trace-recall.ts';

type Method = (specimen: Specimen<keyof Parts>, bar: Bar) => Finding;

/** By each test's id in the registry, which says what parts it is given. */
const METHODS: Record<string, Method> = {
  M4: ({ take, feet }, bar) =>
    'motion' in feet ? footSlide({ take, ...feet }, bar) : foundFeet({ take, ...feet }, bar),
  M6: ({ take, head }, bar) =>
    'motion' in head ? headArc({ take, ...head }, bar) : foundHead({ take, ...head }, bar),
  M5: proportions,
  M8: lineBoil,
  B1: backgroundHolds,
  L1: keepsTiming,
  M3: poseFit,
  M9: footContacts,
  M10: pathMatch,
  M1: keysRead,
  M7: framesRead,
  M2: doodleStyle,
  M2b: doodleLikeness,
  T2: strokeCount,
  T1: traceRecall,
  T3: strokeMatch,
  S1: planesParallax,
  S5: occlusion,
  G1: takeMoves,
  G2: runsForwards,
  G3: notFootage,
  S2: objectSources,
  S3: sheetIsWhole,
  S4: criticPage,
  S6: sourceIsWhole,
  S7: ledgerVerifies,
  J2: preferred,
  J4: sameCharacter,
  J1: storyReads,
  J3: keysTell,
  J5: replayed,
};

interface Examination {
  test: TestEntry;
  specimen: Specimen & Partial<Parts>;
}

export default function examine({ test, specimen }: Examination): Finding {
  const finding = (METHODS[test.id] as Method)(specimen as Specimen<keyof Parts>, test.bar);
  if (isLack(finding)) return finding;
  const basis = [finding.details?.basis, ...basisOf({ test, specimen })].filter(Boolean).join('; ');
  return basis ? { ...finding, details: { ...finding.details, basis } } : finding;
}

/** What can give the same drawings another figure. Two results compare only where all of it is alike. */
function basisOf({ test, specimen }: Examination): unknown[] {
  const { take, scene, masks, motion } = { ...specimen, ...specimen.feet, ...specimen.head };
  const camera = motion?.camera;
  return [
    test.over_keys && (take.keys.length > 0 ? `keys ${take.keys.join(', ')}` : 'no keys'),
    (scene || motion) && take.isCycle && 'a cycle',
    scene?.isPainted
      ? "a silhouette's edge"
      : scene && (scene.cels.some(({ trace }) => trace) ? 'traced strokes' : 'vector strokes'),
    scene?.isFollowed && 'followed from a click',
    masks && `masks: ${masks.origin}`,
    motion && `points: ${motion.origin}`,
    camera?.origin === 'footage' && "the footage's camera",
    camera?.origin === 'given' && camera.path.some(([x, y]) => x !== 0 || y !== 0) && 'a given camera',
  ];
}
