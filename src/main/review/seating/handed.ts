// The record of a screen that was handed over. A note is made first and torn up at the verdict, so leaving
// early by any way, even by quitting, leaves it behind.

import { rm } from 'node:fs/promises';
import { OWNER_ONLY, writeOnce } from '../../system/durable.ts';
import { namesInFolder } from '../../system/folders.ts';
import type { Place } from '../judging/seats.ts';
import { vaultPath } from '../vault.ts';

const NOTE = /^s(\d+)\.(\d+)$/;

const notePath = ({ round, seat }: Place, at: Date): string =>
  vaultPath(round, 'handed', `${seat}.${at.getTime()}`);

export async function noteHanded(place: Place, at: Date): Promise<void> {
  await writeOnce(notePath(place, at), '', OWNER_ONLY);
}

export function forgetHanded(place: Place, at: Date): Promise<void> {
  return rm(notePath(place, at), { force: true });
}

/** A warning for each time that the studio came back before its critic had answered. */
export async function earlyReturns(round: string): Promise<string[]> {
  const names = await namesInFolder(vaultPath(round, 'handed'));
  const warnings = names.sort().flatMap((name) => {
    const [, seat, time] = NOTE.exec(name) ?? [];
    if (!seat) return [];
    const when = new Date(Number(time)).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'medium' });
    return `The screen was handed to seat ${seat} on ${when}, and the studio was shown before that critic had answered.`;
  });
  return [...new Set(warnings)];
}
