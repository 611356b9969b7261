// What a packet's page is given, the text that it hands back, and what the studio says of both.

import type { Packet } from '../formats/packet.ts';
import type { Receipt } from '../formats/receipt.ts';
import type { Reply } from '../formats/reply.ts';
import type { Verdict } from '../formats/verdict.ts';
import { roundOrRanking } from './rounds.ts';
import type { Brief } from './sitting.ts';

/** All that a packet holds besides its strips. Nothing in it may differ with the sides, but their hashes. */
export interface PacketContents {
  /** It names the packet, and opens nothing. */
  id: string;
  name: string | null;
  isForModel: boolean;
  trials: { brief: Brief; strip_sha256: string }[];
}

export interface WrittenPacket extends Pick<Packet, 'form' | 'model' | 'invitation'> {
  packet: string;
  path: string;
  warnings: string[];
}

export interface ImportedVerdict {
  file: string;
  round: string;
  seat: string;
  verdict: string;
  sha256: string;
  critic: string;
  /** False where the studio had it already. */
  is_new: boolean;
  /** It came after its round had ended, so is kept but not counted. */
  late: boolean;
}

export interface Imported {
  verdicts: ImportedVerdict[];
  /** Whole files, and single shots that are answered already or belong elsewhere. */
  refused: { file: string; error: string }[];
}

/** The ids of the page's elements that hold its data. */
export const CONTENTS_ELEMENT = 'packet';
export const stripElement = (index: number): string => `strip-${index}`;

export const REPLY_BEGINS = 'SWEATBOX VERDICTS BEGIN';
export const REPLY_ENDS = 'SWEATBOX VERDICTS END';

/**
 * Verdicts as text that mail and chat apps leave whole. Base64 has no character that they take for formatting,
 * once its padding is dropped, and gzip's own checksum and length show any cut or change.
 */
export async function replyText(verdicts: string[]): Promise<string> {
  const reply: Reply = { format_version: 1, verdicts };
  const zipped = new Blob([JSON.stringify(reply)]).stream().pipeThrough(new CompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(zipped).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return [REPLY_BEGINS, ...(base64.match(/[^=]{1,60}/g) ?? []), REPLY_ENDS, ''].join('\n');
}

/** A folder, or a page that was made for a model, gives a model's verdict whatever that claims. */
export function isByModel({ verdict, receipt }: { verdict: Verdict; receipt: Receipt }): boolean {
  return (
    verdict.critic.kind === 'model' || receipt.packet?.form === 'folder' || Boolean(receipt.packet?.model)
  );
}

/** How a verdict reached the studio, where that was not by a link. */
export function describeArrival({ packet }: Receipt): string | null {
  if (!packet) return null;
  const made = packet.model === null ? '' : `, made for ${packet.model}`;
  return packet.form === 'page'
    ? `It came by packet${made}.`
    : `It came from a folder of stills${made}. No viewing was logged, so it does not count as playback.`;
}

export function describeImported({ round, critic, is_new, late }: ImportedVerdict): string {
  if (late)
    return `The verdict of ${critic} came after its ${roundOrRanking(round)} had ended. It is kept, but not counted.`;
  return is_new ? `Imported the verdict of ${critic}.` : `The verdict of ${critic} was imported already.`;
}
