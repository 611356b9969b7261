// Finding verdicts in what a critic sent back, after whatever mail or a chat app did to it.

import { gunzipSync } from 'node:zlib';
import schema from '../../../schemas/reply.schema.json' with { type: 'json' };
import type { Packet } from '../../common/formats/packet.ts';
import type { Reply } from '../../common/formats/reply.ts';
import { Refusal } from '../../common/refusal.ts';
import { REPLY_BEGINS, REPLY_ENDS } from '../../common/review/index.ts';
import { checker, decodeText, parseJson } from '../system/index.ts';

export const MAX_REPLY_BYTES = 16 * 2 ** 20;

interface Returned {
  /** The form of packet that hands verdicts back in this way. */
  form: Packet['form'];
  verdicts: Buffer[];
}

const checkReply = checker<Reply>(schema);

/** A marker's words can be parted by a wrapped and quoted line. */
const marker = (words: string): RegExp => new RegExp(words.replaceAll(' ', '[^a-z]{1,40}'), 'i');

const ASK_AGAIN = 'Ask the critic to copy all of it again, or to send it as a file.';

export function verdictsIn(bytes: Buffer): Returned {
  if (
    bytes.length > MAX_REPLY_BYTES ||
    /^\W{0,3}<!doctype html>.*id="packet"/s.test(bytes.toString('latin1'))
  ) {
    throw new Refusal(
      `It is a packet itself, or past the limit of ${MAX_REPLY_BYTES / 2 ** 20} MB. Import the small file, or the text, that the critic's page gives at the end.`,
    );
  }
  // Only ASCII is looked for, so the words around it can be in any encoding that extends ASCII.
  const [opening = '', ...blocks] = bytes.toString('latin1').split(marker(REPLY_BEGINS));
  if (blocks.length > 0) return { form: 'page', verdicts: openBlocks(blocks) };
  if (marker(REPLY_ENDS).test(opening)) throw new Refusal(`Its beginning is missing. ${ASK_AGAIN}`);
  return { form: 'folder', verdicts: answersIn(bytes) };
}

function openBlocks(blocks: string[]): Buffer[] {
  let room = MAX_REPLY_BYTES;
  const texts = blocks.flatMap((block) => {
    const [body = '', after] = block.split(marker(REPLY_ENDS));
    if (after === undefined) throw new Refusal(`It was cut short. ${ASK_AGAIN}`);
    const reply = unzip(Buffer.from(body.replace(/[^a-z\d+/]/gi, ''), 'base64'), room);
    room -= reply.length;
    return parseJson(reply, 'The reply', checkReply).verdicts;
  });
  // A thread quotes its earlier messages.
  return [...new Set(texts)].map((text) => Buffer.from(text));
}

function unzip(zipped: Buffer, maxOutputLength: number): Buffer {
  try {
    return gunzipSync(zipped, { maxOutputLength });
  } catch {
    throw new Refusal(`Part of it is missing or was changed. ${ASK_AGAIN}`);
  }
}

/** A model's answer is a file of JSON, or fenced JSON among its words. */
function answersIn(bytes: Buffer): Buffer[] {
  // A movie or a picture is full of zeros, and no way of saving it as text would help.
  const text = bytes.includes('\0\0\0') ? '' : decodeText(bytes, 'It');
  if (text.trimStart().startsWith('{')) return [bytes];
  const fenced = text.split(/^ *```\w*\r?$\n?/m).filter((part, index) => index % 2 && /^\s*\{/.test(part));
  if (fenced.length > 0) return fenced.map((answer) => Buffer.from(answer));
  throw new Refusal(
    `It holds no verdict. Import what the critic's page gave them at the end, which starts with "${REPLY_BEGINS}", or a model's answer.`,
  );
}
