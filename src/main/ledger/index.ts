// The ledger, as the rest of Sweatbox uses it. Its format and its numbered rules are in docs/ledger.md.
export { anchorLedger, checkRememberedAnchor, readAnchor, rememberAnchor } from './anchor.ts';
export { canonicalJson } from './canonical.ts';
export { readLedger, verifyLedger } from './read.ts';
export { initLedger, recordEntry, recordFile } from './record.ts';
export { recoverLedger } from './recover.ts';
