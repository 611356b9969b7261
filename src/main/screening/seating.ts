// Who sits where, and the one invitation that gives each person all their seats.
import type { Invitation } from '../../common/formats/invitation.ts';
import type { Person, ScreenedShot } from '../../common/formats/screening.ts';
import { personKey } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import { criticsOf } from '../../common/review/index.ts';
import { listed } from '../../common/words.ts';
import { type SeatAddress, writeRoster } from '../rounds/index.ts';
import {
  type InvitationTerms,
  invite,
  isLive,
  latestInvitationTo,
  liveInvitationTo,
  revoke,
} from '../seats/index.ts';
import type { Screening } from './record.ts';

/** A screening in which every shot has its round. */
export interface Opened {
  shots: Required<ScreenedShot>[];
  people: Person[];
}

export interface Seated {
  name: string;
  /** For each shot; null for the person's own. */
  places: (SeatAddress | null)[];
  invitation: Invitation | null;
}

export interface Audience {
  /** Everyone unless given. */
  names?: string[];
  /** Revoke whatever they hold, and give them a new one. */
  replace?: boolean;
}

export function openedPart({ record: { shots, terms } }: Screening): Opened | null {
  const hasRound = (shot: ScreenedShot): shot is Required<ScreenedShot> => shot.round !== undefined;
  return terms && shots.every(hasRound) ? { shots, people: terms.people } : null;
}

export function requireOpened(screening: Screening): Opened {
  const opened = openedPart(screening);
  if (opened) return opened;
  throw new Refusal(`"${screening.name}" is not open yet. Open it first.`, {
    inTerminal: 'Use "sweatbox screening open".',
  });
}

/** Keeps a round's seats for the roster, so that nothing done from its lot can give one to someone else. */
export function reserveSeats(round: string, critics: Person[]): Promise<void> {
  return writeRoster(round, Object.fromEntries(critics.map(({ name }, index) => [`s${index + 1}`, name])));
}

export function seating({ shots, people }: Opened): Promise<Seated[]> {
  const panels = shots.map((shot) => ({ round: shot.round, critics: criticsOf(shot, people) }));
  const seat = async (person: Person): Promise<Seated> => {
    const places = panels.map(({ round, critics }) =>
      critics.includes(person) ? { round, seat: `s${critics.indexOf(person) + 1}` } : null,
    );
    const first = places.find((place) => place !== null);
    const latest = first && (await latestInvitationTo(first));
    const isTheirs =
      latest?.name === person.name &&
      latest.via !== 'screen' &&
      latest.places.length === places.filter(Boolean).length;
    return { name: person.name, places, invitation: isTheirs ? latest : null };
  };
  return Promise.all(people.map(seat));
}

/** Those who hold a link keep it, and so do those who hold a packet: nobody is ever seated twice. */
export async function inviteAudience(
  screening: Screening,
  via: 'link' | 'packet',
  { names, replace }: Audience,
): Promise<{ invitations: Invitation[]; warnings: string[] }> {
  const opened = requireOpened(screening);
  // A screening that 0.2.0 opened reserved none.
  for (const shot of opened.shots) await reserveSeats(shot.round, criticsOf(shot, opened.people));
  const everyone = await seating(opened);
  const [invitations, warnings]: [Invitation[], string[]] = [[], []];
  for (const { name, places, invitation: held } of names?.map((name) => named(name, everyone)) ?? everyone) {
    const seats = places.filter((place) => place !== null);
    if (seats.length === 0) warnings.push(`${name} made every shot, so has none to judge.`);
    else if (replace) invitations.push(await inviteAnew(seats, { via, name }));
    else if (held && isLive(held) && held.via === via) invitations.push(held);
    else if (held && isLive(held))
      warnings.push(`${name} has a ${held.via}, so gets no ${via} until the ${held.via} is revoked.`);
    else if (held && !names) warnings.push(`${name} gets no ${via}, since theirs was revoked.`);
    else invitations.push(await inviteAnew(seats, { via, name }));
  }
  return { invitations, warnings };
}

/** A seat that was given out singly, from its lot, is taken into the one invitation. */
async function inviteAnew(seats: SeatAddress[], terms: InvitationTerms): Promise<Invitation> {
  for (const seat of seats) {
    const other = await liveInvitationTo(seat);
    if (other) await revoke(other.id);
  }
  return invite(seats, terms);
}

function named(typed: string, everyone: Seated[]): Seated {
  const found = everyone.find(({ name }) => personKey(name) === personKey(typed));
  if (found) return found;
  throw new Refusal(`"${typed}" is not on the roster. It has ${listed(everyone.map(({ name }) => name))}.`);
}
