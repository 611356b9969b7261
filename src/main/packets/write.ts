// Packing an invitation's seats, for a critic who cannot reach the studio.
import { createReadStream, readFileSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import schema from '../../../schemas/packet.schema.json' with { type: 'json' };
import type { Invitation } from '../../common/formats/invitation.ts';
import type { Packet } from '../../common/formats/packet.ts';
import type { RoundKind } from '../../common/formats/round.ts';
import { personKey } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  CONTENTS_ELEMENT,
  type PacketContents,
  roundOrRanking,
  stripElement,
  type WrittenPacket,
} from '../../common/review/index.ts';
import { sum } from '../../common/statistics.ts';
import type { Work } from '../../common/work.ts';
import { blindStrips } from '../rounds/index.ts';
import {
  briefFor,
  isLive,
  type LotOfRound,
  openSeat,
  type Seat,
  SeatRefusal,
  showStrip,
  trialsOf,
} from '../seats/index.ts';
import {
  checker,
  exportFile,
  formatJson,
  homePath,
  installedPath,
  OWNER_ONLY,
  pageShell,
  readJson,
  sha256,
  sha256OfFile,
  unlessMissing,
  writeOnce,
} from '../system/index.ts';
import { writeFolder } from './folder.ts';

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

/** The program replaces this. It is no <noscript>, since it must also stay up when the file is cut short. */
const UNTIL_IT_RUNS = `<main class="note">
<h1>Blind review</h1>
<p>The review is opening. If this message stays, it cannot run here.</p>
<p class="quiet"><b>In a preview</b> in mail, chat or a shared drive: download the file, then open it in a web browser.</p>
<p class="quiet"><b>On an iPhone or iPad</b>, which will not run a saved page: open the file on a computer, or ask whoever sent it for a link.</p>
<p class="quiet"><b>In a web browser</b>: switch JavaScript on. If it is on, the file was cut short, so ask for it again.</p>
</main>`;

const checkPacket = checker<Packet>(schema);
const recordPath = (id: string): string => homePath('packets', `${id}.json`);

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
    await blindStrips(seat.lot, seat.round, work, seat.isDistant);
    const strip = await showStrip(seat);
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
    seats.some(({ round }) => round.kind === kind && roundOrRanking(round.id) === 'round')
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
      seats.push({ ...(await openSeat(place, lotOfRound)), isDistant: true });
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

/** A packet as one HTML file: the critic's page, as it was built for serving, with all that it needs inside it. */
function writePage(path: string, contents: PacketContents, strips: string[], work: Work): Promise<void> {
  return exportFile(path, pageOf(contents, strips, work), { signal: work.signal });
}

async function* pageOf(contents: PacketContents, strips: string[], { report }: Work): AsyncGenerator<string> {
  const { script, style, icon } = builtPage();
  const [start, end] = pageShell({
    title: 'Blind review · Sweatbox',
    style,
    script,
    allow: ['font-src data:', 'img-src data: blob:', 'media-src blob:'],
    head: `<meta name="color-scheme" content="dark">
<meta name="robots" content="noindex">
<link rel="icon" href="${icon}">`,
  });
  yield `${start}<div id="root">${UNTIL_IT_RUNS}</div>
<script type="application/json" id="${CONTENTS_ELEMENT}">${JSON.stringify(contents).replaceAll('<', '\\u003c')}</script>
`;
  for (const [index, strip] of strips.entries()) {
    report?.({ label: 'Writing the packet', done: index, total: strips.length });
    yield `<script type="application/octet-stream" id="${stripElement(index)}">`;
    yield* createReadStream(strip, { encoding: 'base64', highWaterMark: 1 << 20 });
    yield '</script>\n';
  }
  yield end;
}

function builtPage(): { script: string; style: string; icon: string } {
  const built = (name: string, encoding: BufferEncoding = 'utf8'): string =>
    readFileSync(installedPath('dist/pages/critic', name), encoding);
  const index = built('index.html');
  const linked = (extension: string): string => String(index.match(`assets/[\\w-]+\\.${extension}`));
  return {
    // Either would end or unsettle the element that holds the script.
    script: built(linked('js')).replace(/<(?=\/script|!--)/gi, '\\x3c'),
    style: built(linked('css')).replace(
      /\.\/([\w-]+\.woff2)/g,
      (_, font) => `data:font/woff2;base64,${built(`assets/${font}`, 'base64')}`,
    ),
    icon: `data:image/svg+xml;base64,${built(linked('svg'), 'base64')}`,
  };
}

/** The same packet always gets the same id, which nobody can work out from another packet's. */
async function recordPacket(
  invitation: Invitation,
  terms: Pick<Packet, 'form' | 'model' | 'trials'>,
): Promise<Packet> {
  const id = `p${sha256(JSON.stringify([invitation.secret, terms])).slice(0, 20)}`;
  const packet: Packet = { format_version: 1, id, invitation: invitation.id, ...terms };
  await writeOnce(recordPath(id), formatJson(packet), OWNER_ONLY);
  return packet;
}

/** Null on any machine but the one that made it. */
export function readPacket(id: string): Promise<Packet | null> {
  return unlessMissing(readJson(recordPath(id), checkPacket));
}
