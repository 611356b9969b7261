import { type Lack, notApplicable } from '../finding.ts';

export const LOOSE: Lack = notApplicable(
  'The footage is marked as a loose reference, so it cannot tell how the take should move.',
);
