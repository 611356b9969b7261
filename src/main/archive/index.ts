// Archives, as the front doors use them.

export { lotsAt } from '../catalog/lots-at.ts';
export { createBag } from './create/create.ts';
export { restoreBag } from './restore/restore.ts';
export { verifyBag } from './verify/verify.ts';
