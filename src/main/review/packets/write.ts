// Packing an invitation's seats, for a critic who cannot reach the studio.

import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Invitation } from '../../../common/formats/invitation.ts';
import type { Packet } from '../../../common/formats/packet.ts';
import type { RoundKind } from '../../../common/formats/round.ts';
import { personKey } from '../../../common/names.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { PacketContents, WrittenPacket } from '../../../common/review/packets.ts';
import { sum } from '../../../common/statistics.ts';
import type { Work } from '../../../common/work.ts';
import { compactStrip } from '../../media/index.ts';
import { sha256OfFile } from '../../system/hash.ts';
import { briefFor, type LotOfRound, openSeat, type Seat, SeatRefusal, showStrip } from '../judging/seats.ts';
import { blindStrips } from '../judging/subjects.ts';
import { trialsOf } from '../seating/trials.ts';
import { isLive } from '../seating/vacancy.ts';
import { writeFolder } from './folder.ts';
import { writePage } from './page.ts';
import { recordPacket } from './records.ts';

const MEGABYTE = 2 ** 20;
/** A browser holds the whole page in memory, at a third more than this. */
const MAX_STRIP_BYTES = 256 * MEGABYTE;
const MAIL_BYTES = 18 * MEGABYTE;
const MAX_MODEL_NAME = 200;

export interface PacketRequest {
  /** A name that ends in .html gives a page, and any other a folder. */
  output: string;
  /** Marks its verdicts as this model's. */
  model?: string;
}

function formOf(output: string): Packet['form'] {
  return /\.html?$/i.test(output) ? 'page' : 'folder';
}

/** Writes every trial of an invitation whose round is still open. Writing it again gives the same packet. */
export async function writePacket(
  invitation: Invitation,
  lotOfRound: LotOfRound,
  request: PacketRequest,
  work: Work = {},
): Promise<WrittenPacket> {
  const [path, form, model] = [resolve(request.output), formOf(request.output), modelName(request)];
  const isForModel = form === 'folder' || model !== null;
  if (isForModel && invitation.name !== null)
    throw new Refusal(`That seat belongs to ${invitation.name}, so a model cannot answer in it.`);
  const seats = await seatsOf(invitation, lotOfRound);
  const strips: string[] = [];
  const trials: PacketContents['trials'] = [];
  for (const seat of seats) {
    await blindStrips(seat.lot, seat.round, work);
    const strip = await compactStrip(await showStrip(seat), seat.round.strip.frames, work);
    strips.push(strip);
    await requirePortable(path, strips);
    trials.push({ brief: await briefFor(seat), strip_sha256: await sha256OfFile(strip, work.signal) });
  }
  const { id } = await recordPacket(invitation, {
    form,
    model,
    trials: trials.map(({ brief: { round, seat }, strip_sha256 }) => ({ round, seat, strip_sha256 })),
  });
  const contents = { id, name: invitation.name ?? model, isForModel, trials };
  await (form === 'page' ? writePage : writeFolder)(path, contents, strips, work);
  const warnings = form === 'page' ? await pageWarnings(path) : folderWarnings(seats);
  return { packet: id, invitation: invitation.id, form, model, path, warnings };
}

async function pageWarnings(path: string): Promise<string[]> {
  const { size } = await stat(path);
  if (size <= MAIL_BYTES) return [];
  return [
    `At ${Math.ceil(size / MEGABYTE)} MB it is too large for most mail. Send it by a shared drive or a site.`,
  ];
}

function folderWarnings(seats: Seat[]): string[] {
  const loses = (kind: RoundKind, loss: string): string[] =>
    seats.some(({ round }) => round.kind === kind)
      ? [`Nothing logs the viewing of a folder, so ${loss}.`]
      : [];
  return [
    ...loses('ab', 'a round that counts its verdict cannot accept the take'),
    ...loses('replay', 'its critic counts as not having watched again'),
  ];
}

function modelName({ model }: PacketRequest): string | null {
  if (model === undefined) return null;
  if (personKey(model) !== '' && model.length <= MAX_MODEL_NAME) return model.trim();
  throw new Refusal(`A model's name has from 1 to ${MAX_MODEL_NAME} characters.`);
}

async function seatsOf(invitation: Invitation, lotOfRound: LotOfRound): Promise<Seat[]> {
  if (!isLive(invitation)) throw new Refusal(`Invitation ${invitation.id} was revoked. Give out a new one.`);
  const seats: Seat[] = [];
  for (const place of await trialsOf(invitation.places)) {
    try {
      seats.push(await openSeat(place, lotOfRound));
    } catch (error) {
      if (!(error instanceof SeatRefusal)) throw error;
      if (error.fault === 'round_over') continue;
      throw new Refusal(
        `The lot of round ${place.round} is not here. Put it back, then save the packet again.`,
      );
    }
  }
  if (seats.length > 0) return seats;
  throw new Refusal(`Every round of invitation ${invitation.id} is over, so there is nothing to pack.`);
}

async function requirePortable(path: string, strips: string[]): Promise<void> {
  const sizes = await Promise.all(strips.map(async (strip) => (await stat(strip)).size));
  const total = sum(sizes);
  if (total <= MAX_STRIP_BYTES) return;
  throw new Refusal(
    `${path} would pass a packet's limit of ${MAX_STRIP_BYTES / MEGABYTE} MB of video. Give this critic a link, or fewer or shorter shots.`,
  );
}
