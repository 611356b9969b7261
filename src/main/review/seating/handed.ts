// The record of a screen that was handed over. A note is made first and torn up at the verdict, so leaving
// early by any way, even by quitting, leaves it behind.

import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { OWNER_ONLY, writeOnce } from '../../system/durable.ts';
import { namesInFolder } from '../../system/folders.ts';
import type { Place } from '../judging/seats.ts';
import { vaultPath } from '../vault.ts';

const NOTE = /^(s\d+)\.(\d+)$/;

const notePath = ({ round, seat }: Place, at: Date): string =>
  vaultPath(round, 'handed', `${seat}.${at.getTime()}`);
const onScreenPath = ({ round, seat }: Place): string => vaultPath(round, 'on-screen', seat);

export async function noteHanded(place: Place, at: Date): Promise<void> {
  await writeOnce(notePath(place, at), '', OWNER_ONLY);
}

export function forgetHanded(place: Place, at: Date): Promise<void> {
  return rm(notePath(place, at), { force: true });
}

/** This one is never torn up: whoever has had the screen may be there when the studio comes back. */
export async function noteOnScreen(place: Place): Promise<void> {
  await writeOnce(onScreenPath(place), '', OWNER_ONLY);
}

export function wasOnScreen(place: Place): boolean {
  return existsSync(onScreenPath(place));
}

/** Whether the studio came back while the seat had no verdict. The turn that began at `now` has not ended. */
export async function sawTheStudio({ round, seat }: Place, now?: Date): Promise<boolean> {
  return (await notesOf(round)).some((note) => note.seat === seat && note.time !== now?.getTime());
}

/** A warning for each time that the studio came back before its critic had answered. */
export async function earlyReturns(round: string): Promise<string[]> {
  const warnings = (await notesOf(round)).map(({ seat, time }) => {
    const when = new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'medium' });
    return `The screen was handed to seat ${seat.slice(1)} on ${when}, and the studio was shown before that critic had answered. A later verdict from that seat is not independent.`;
  });
  return [...new Set(warnings)];
}

async function notesOf(round: string): Promise<{ seat: string; time: number }[]> {
  return (await namesInFolder(vaultPath(round, 'handed'))).sort().flatMap((name) => {
    const [, seat, time] = NOTE.exec(name) ?? [];
    return seat ? { seat, time: Number(time) } : [];
  });
}
