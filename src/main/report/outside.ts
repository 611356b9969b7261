import { Refusal } from '../../common/refusal.ts';
import { isInside, realPathOfPlanned } from '../system/contain.ts';
import type { LotPlace } from './dossier.ts';

export function checkOutside(lots: LotPlace[], output: string): void {
  const real = realPathOfPlanned(output);
  const lot = lots.find(({ path }) => isInside(path, real));
  if (lot) throw new Refusal(`${output} is inside the lot ${lot.path}. Export to a place outside it.`);
}
