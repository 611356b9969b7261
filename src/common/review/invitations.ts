// How critics are reached: invitations, the shared address, and a screen that is handed over.
import type { Invitation, Via } from '../formats/invitation.ts';
import type { ShareOptions } from '../formats/settings.ts';

export type InvitationState = 'invited' | 'opened' | 'answered' | 'revoked';

export interface InvitationView {
  id: string;
  via: Via;
  name: string | null;
  places: Invitation['places'];
  /** `answered` once every one of its seats is. */
  state: InvitationState;
  /** How many of its seats have a verdict. */
  answered: number;
  /** Its link, relative to the shared address, while that works. */
  path: string | null;
  /** Whether it would give way to another invitation. */
  is_spare: boolean;
}

export interface SharingView {
  /** What links start with, ending in a slash. Null while sharing is off. */
  url: string | null;
  /** Those in use, or else the last that were. */
  options: ShareOptions;
  /** This machine's addresses on its networks, the likeliest first. */
  addresses: string[];
}

/** The host's side of a screen that is handed over. Nothing in it names a lot or a take. */
export interface HandedScreenView {
  invitation: string;
  /** Whether the critic has nothing left to answer. */
  is_done: boolean;
  /** Who can sit down next. A null invitation stands for the round's next free seat. */
  waiting: { invitation: string | null; name: string | null }[];
  can_close: boolean;
}

/** Ports change links, so this one is fixed. */
export const SHARE_PORT = 7924;
/** The status of every studio request while the screen is handed over. */
export const HANDED_OVER = 423;
