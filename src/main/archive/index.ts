// Archives, as the front doors use them.
export { createBag } from './create.ts';
export { lotsAt } from './lots-at.ts';
export { restoreBag } from './restore.ts';
export { verifyBag } from './verify.ts';
