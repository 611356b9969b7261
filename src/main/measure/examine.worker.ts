import type { TestEntry } from '../../common/measure/index.ts';
import { type Finding, isLack } from './finding.ts';
import type { Parts, Specimen } from './specimen.ts';

interface Examination {
  test: TestEntry;
  specimen: Specimen & Partial<Parts>;
}

export default async function examine({ test, specimen }: Examination): Promise<Finding> {
  const { default: method } = await import(`./tests/${test.method}.ts`);
  const finding: Finding = method(specimen, test.bar);
  if (isLack(finding)) return finding;
  const basis = [finding.details?.basis, ...basisOf({ test, specimen })].filter(Boolean).join('; ');
  return basis ? { ...finding, details: { ...finding.details, basis } } : finding;
}

/** What can give the same drawings another figure. Two results compare only where all of it is alike. */
function basisOf({ test, specimen: { take, scene, masks, motion } }: Examination): unknown[] {
  const camera = motion?.camera;
  return [
    test.over_keys && (take.keys.length > 0 ? `keys ${take.keys.join(', ')}` : 'no keys'),
    (scene || motion) && take.isCycle && 'a cycle',
    scene && (scene.cels.some(({ trace }) => trace) ? 'traced strokes' : 'vector strokes'),
    masks && `masks: ${masks.origin}`,
    motion && `points: ${motion.origin}`,
    camera?.origin === 'given' && camera.path.some(([x, y]) => x !== 0 || y !== 0) && 'a given camera',
  ];
}
