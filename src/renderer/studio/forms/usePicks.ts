import { useState } from 'react';
import type { Picked } from './picked.ts';

export interface Picks<Key extends string> {
  picked: Partial<Record<Key, Picked>>;
  /** The props that bind a MediaField to one key. */
  bind: (key: Key) => { value: Picked | undefined; onChange: (picked: Picked | undefined) => void };
}

export function usePicks<Key extends string>(initial: Partial<Record<Key, Picked>> = {}): Picks<Key> {
  const [picked, setPicked] = useState(initial);
  return {
    picked,
    bind: (key) => ({
      value: picked[key],
      onChange: (value) => setPicked((all) => ({ ...all, [key]: value })),
    }),
  };
}
