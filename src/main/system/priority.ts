// Work that nobody is waiting for gives way to all else: in its workers, and in the ffmpeg that it starts.
import { AsyncLocalStorage } from 'node:async_hooks';

const isUnwatched = new AsyncLocalStorage<() => boolean>();

/** `whileSo` is asked again at each step, since someone may come to wait for the task. */
export function atLowPriority<T>(whileSo: () => boolean, task: () => T): T {
  return isUnwatched.run(whileSo, task);
}

export function hasLowPriority(): boolean {
  return isUnwatched.getStore()?.() ?? false;
}
