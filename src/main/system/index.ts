export {
  BAG_DECLARATION,
  bagAround,
  isBag,
  isZip,
  PAYLOAD,
  refuseFileForFolder,
  refuseWriteInBag,
} from './bags.ts';
export { ahead, together } from './concurrency.ts';
export { DRAFT_PREFIX, moveIntoPlace, sweepDrafts, withDraft } from './drafts.ts';
export {
  createFolderWhole,
  OWNER_ONLY,
  PRIVATE,
  publish,
  READ_ONLY,
  replaceFile,
  replaceFolder,
  syncFolder,
  writeOnce,
} from './durable.ts';
export {
  hasCode,
  isOutOfRoom,
  messageOrThrow,
  nameFile,
  terminalMessage,
  unlessMissing,
  unlessRefused,
  userMessage,
} from './errors.ts';
export { approveExport, exportFile, isReplaceable, refuseEdited, requireExtension } from './exports.ts';
export { hasSettled, isSameSecret, lastChange, sha256, sha256OfFile, stampOf } from './hash.ts';
export { pageShell } from './html.ts';
export { isAddress, openIncoming, parseAddress } from './incoming.ts';
export {
  decodeText,
  formatJson,
  MAX_JSON_BYTES,
  parseJson,
  readJson,
  readSmallFile,
} from './json.ts';
export { type LockMode, oneAtATime, withFileLock } from './lock.ts';
export { isInside, namesInFolder, pathInside, portablePath, realPathOf, realPathOfPlanned } from './paths.ts';
export { cachePath, homePath, installedPath, requireHome, unpacked } from './places.ts';
export { atLowPriority, hasLowPriority } from './priority.ts';
export {
  findBrowser,
  findElectron,
  hasDisplay,
  installCommand,
  OFFLINE_BROWSER_FLAGS,
  onPath,
} from './programs.ts';
export { asciiOnly, canonicalJson, exactValue, parseExact, pythonFloat } from './python-json.ts';
export { type Check, checker, forgivingChecker } from './schema.ts';
export { checkSignature, publicKey, publicKeyIfMade, signText } from './signing.ts';
export { parseRows, readTable, type TableRow } from './tables.ts';
export { requireModelRuntime, runInWorker, runModel, WORKER_COUNT } from './workers.ts';
