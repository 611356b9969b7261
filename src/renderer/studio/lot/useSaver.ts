import { useRef, useState } from 'react';

export interface Saver<Value> {
  /** Replaces whatever is waiting under the same key. */
  put: (key: string, value: Value) => void;
  /** Resolves once all that is waiting has been tried. */
  flush: () => Promise<void>;
  error: string | null;
}

/** Saves changes behind the animator's back, in order. One that fails is tried again with the next. */
export function useSaver<Value>(save: (key: string, value: Value) => Promise<unknown>): Saver<Value> {
  const [error, setError] = useState<string | null>(null);
  const saving = useRef(Promise.resolve());
  const unsaved = useRef(new Map<string, Value>());
  const saveAll = async (): Promise<void> => {
    for (const [key, value] of unsaved.current) {
      await save(key, value);
      if (unsaved.current.get(key) === value) unsaved.current.delete(key);
    }
    setError(null);
  };
  const flush = (): Promise<void> => {
    saving.current = saving.current.then(saveAll).catch(({ message }: Error) => setError(message));
    return saving.current;
  };
  const put = (key: string, value: Value): void => {
    unsaved.current.set(key, value);
    void flush();
  };
  return { put, flush, error };
}
