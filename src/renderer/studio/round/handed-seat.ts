// Whether the screen is in a critic's hands. It outlasts a reload and Back, so neither shows them the studio.
import { useSyncExternalStore } from 'react';

export interface HandedSeat {
  lot: string;
  round: string;
  id: string;
  link: string;
}

const KEY = 'handed-seat';
const changes = new EventTarget();
let seat: HandedSeat | null = JSON.parse(sessionStorage.getItem(KEY) ?? 'null');

/** Null takes the screen back. */
export function handOver(next: HandedSeat | null): void {
  seat = next;
  sessionStorage.setItem(KEY, JSON.stringify(next));
  changes.dispatchEvent(new Event('change'));
}

export function useHandedSeat(): HandedSeat | null {
  return useSyncExternalStore(subscribe, () => seat);
}

function subscribe(listener: () => void): () => void {
  changes.addEventListener('change', listener);
  return () => changes.removeEventListener('change', listener);
}
