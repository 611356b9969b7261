export { desktop, PathOnDisk } from './desktop.tsx';
export { changed, navigate, usePath, useQueryParams, withQuery } from './location.ts';
export { LOOK_AGAIN_MS, type OpenFolder, useExports, useFolder, useLot, useLotCheck } from './queries.ts';
export { discard, save, startSaving, useQueue, useUnsaved } from './saving.ts';
export {
  api,
  follow,
  jobsSeenThrough,
  leaveForCritic,
  lotApi,
  queries,
  queryOf,
  type ResultOf,
  refresh,
  roundApi,
  UNREACHABLE,
  uploads,
} from './server.ts';
export { type Task, TaskState, useTask } from './task.tsx';
