// Media that was dropped on a lot's card, on its way to that lot's page.

import { navigate } from '../client/index.ts';
import type { Picked } from '../forms/index.ts';

const waiting = new Map<string, Picked>();

export function openWithDrop(lotKey: string, media: Picked): void {
  waiting.set(lotKey, media);
  navigate(`/lots/${lotKey}`);
}

export function claimDrop(lotKey: string): Picked | undefined {
  const media = waiting.get(lotKey);
  waiting.delete(lotKey);
  return media;
}
