import { sum } from '../../../common/statistics.ts';
import type { Grey } from '../../media/grey.ts';
import { shadesOf, usualShade } from './shades.ts';

/** Paper that is lighter than this is never taken for a blackboard, whatever highlights are on it. */
const DARK_PAPER = 128;
/** A line stands at least this far from its paper. */
const CONTRAST = 48;

/** The picture, or its negative where it is drawn in light lines on dark paper. */
export function darkOnLight(grey: Grey): Grey {
  const shades = shadesOf(grey);
  const paper = usualShade(shades);
  const lighter = sum(shades.filter((_, shade) => shade > paper + CONTRAST));
  const darker = sum(shades.filter((_, shade) => shade < paper - CONTRAST));
  const isLightOnDark = paper < DARK_PAPER && (paper < CONTRAST || lighter > darker);
  return isLightOnDark ? { ...grey, data: grey.data.map((shade) => 255 - shade) } : grey;
}
