// Archives, as the front doors use them.
export { createBag, type NewBag } from './create/create.ts';
export { type Restoration, restoreBag } from './restore/restore.ts';
export { unpackToView } from './restore/unpack.ts';
export { type Expectation, verifyBag } from './verify/verify.ts';
