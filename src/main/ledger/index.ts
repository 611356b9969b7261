// The ledger, as the rest of Sweatbox uses it. Its format and its numbered rules are in docs/ledger.md.
export { anchorLedger, anchorMemory, checkRememberedAnchor, readAnchor, rememberAnchor } from './anchor.ts';
export { auditRules } from './audit.ts';
export { readLedger, selectTake, verifyLedger } from './read.ts';
export { initLedger, recordEntry, recordFile, recordInput } from './record.ts';
export { recoverLedger } from './recover.ts';
