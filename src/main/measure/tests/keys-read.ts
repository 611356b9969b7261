// M1: keys read as the subject.
import type { Bar } from '../../../common/formats/measurements.ts';
import { legibility } from '../doodle-keys.ts';
import type { Finding } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

export default function keysRead(specimen: Specimen<'classifier' | 'scene'>, bar: Bar): Finding {
  return legibility(specimen, specimen.scene.keys, bar);
}
