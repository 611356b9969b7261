// Archives, as the front doors use them.

export { lotsAt } from '../catalog/lots-at.ts';
export { createBag } from './create.ts';
export { restoreBag } from './restore.ts';
export { verifyBag } from './verify.ts';
