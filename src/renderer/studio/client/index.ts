export { desktop, PathOnDisk, useDropToOpen } from './desktop.tsx';
export { changed, navigate, usePath, useQueryParams, withQuery } from './location.ts';
export {
  changeLot,
  LOOK_AGAIN_MS,
  type OpenFolder,
  queries,
  refresh,
  useExports,
  useFolder,
  useLot,
  useLotCheck,
  useLotPart,
  useSearch,
  useTests,
} from './queries.ts';
export { discard, save, startSaving, useQueue, useUnsaved } from './saving.ts';
export { getJson, isLeavingForCritic, leaveForCritic, runTask, UNREACHABLE } from './server.ts';
export { type Task, TaskState, useTask } from './task.tsx';
