import { sum } from '../../../common/statistics.ts';
import type { Grey } from '../../media/pictures/grey.ts';
import { type Shades, usualShade } from './shades.ts';

/** Paper that is lighter than this is never taken for a blackboard, whatever highlights are on it. */
const DARK_PAPER = 128;
/** A line stands at least this far from its paper. */
const CONTRAST = 48;

export function isLightOnDark(shades: Shades): boolean {
  const paper = usualShade(shades);
  if (paper >= DARK_PAPER) return false;
  const lighter = sum(shades.filter((_, shade) => shade > paper + CONTRAST));
  const darker = sum(shades.filter((_, shade) => shade < paper - CONTRAST));
  return paper < CONTRAST || lighter > darker;
}

export function negative(grey: Grey): Grey {
  return { ...grey, data: grey.data.map((shade) => 255 - shade) };
}
