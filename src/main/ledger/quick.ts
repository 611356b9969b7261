// The quick way through a line as writers leave it: match it, then check that it begins with the decision
// and the id that it should have. Nothing is parsed whole or written out again, which is most of the cost.
import { type Grounds, rule } from '../../common/decision.ts';
import { sha256 } from '../system/hash.ts';
import { pythonFloat } from './canonical.ts';
import { type Fields, FROM_INPUT, MEASURED_TEST } from './layout.ts';
import { type Link, MAX_LINE_BYTES } from './link.ts';

const CR = 0x0d;
const ID_FIELD_LENGTH = ',"id":""'.length + 64;
const PLAYBACK_IN_LIST = /[[,]"playback"/;
/** Up to 15 digits survive a round trip through a double, so these are canonical without trying it. */
const SHORT_NUMBER = /^-?(?:\d+|(?=.{3,16}$)(?!0\.0000)(?:0|[1-9]\d*)\.(?:0|\d*[1-9]))$/;

const scratch = new Uint8Array(MAX_LINE_BYTES);

/** Null says only that the line needs a closer look. */
export function readCanonical(line: Buffer): Link | null {
  const text = line.toString('latin1', 0, line.length - (line[line.length - 2] === CR ? 2 : 1));
  const inputAt = text.indexOf(',"input":');
  FROM_INPUT.lastIndex = inputAt;
  const fields = FROM_INPUT.exec(text)?.groups as Fields | undefined;
  const grounds = fields && hasSoundValues(fields) && groundsOf(fields);
  if (!grounds) return null;
  const opening = `{"decision":${spellDecision(grounds, fields)}`;
  const id = hashWithoutId(line, opening.length, text.length);
  if (text.slice(0, inputAt) !== `${opening},"id":"${id}"`) return null;
  return {
    id,
    sequence: Number(fields.sequence),
    previous: fields.previous,
    // The chain keeps revisions, and a slice would keep its whole line in memory.
    revision: JSON.parse(fields.revision),
    parent: fields.parent === undefined ? null : unquote(fields.parent),
    text,
  };
}

/** Bytes hash faster than text that has been cut and joined. */
function hashWithoutId(line: Buffer, idAt: number, end: number): string {
  scratch.set(line);
  scratch.copyWithin(ID_FIELD_LENGTH, 0, idAt);
  return sha256(scratch.subarray(ID_FIELD_LENGTH, end));
}

function unquote(quoted: string): string {
  return quoted.includes('\\') ? JSON.parse(quoted) : quoted.slice(1, -1);
}

/** What a pattern cannot check. */
function hasSoundValues({ start, end, cost = '0', playback, before, after }: Fields): boolean {
  if (playback !== undefined && before === after) return false;
  if (!isCanonical(start) || !isCanonical(end) || !isCanonical(cost)) return false;
  return !cost.startsWith('-') && !start.startsWith('-') && Number(end) > Number(start);
}

function isCanonical(number: string): boolean {
  if (SHORT_NUMBER.test(number)) return true;
  const value = Number(number);
  return Number.isFinite(value) && pythonFloat(value) === number;
}

/** Null when a test's value is misspelled. Names stay escaped: they are only copied, into escaped text. */
function groundsOf(fields: Fields): Grounds | null {
  const failed: string[] = [];
  const unknown: string[] = [];
  MEASURED_TEST.lastIndex = 0;
  for (let test = MEASURED_TEST.exec(fields.tests); test; test = MEASURED_TEST.exec(fields.tests)) {
    const [, constraint, name = '', status, value] = test;
    if (value !== undefined && !isCanonical(value)) return null;
    if (constraint === 'true' && status !== 'pass')
      (status === 'fail' ? failed : unknown).push(name.slice(1, -1));
  }
  return {
    event: readFlag(fields.event),
    identity: readFlag(fields.identity),
    failed,
    unknown,
    action: fields.action,
    verdict: fields.verdict,
    isIndependent: fields.independent === 'true',
    claimsMotion: fields.claims.includes('motion'),
    hasPlaybackScope: PLAYBACK_IN_LIST.test(fields.scope),
    hasComparedPlayback: fields.playback !== undefined,
    mayTrain: fields.trainable === 'true',
  };
}

function readFlag(text: string): boolean | 'unknown' {
  return text === '"unknown"' ? 'unknown' : text === 'true';
}

/** The canonical decision. What its vector copies from the input is copied here as text. */
function spellDecision(grounds: Grounds, fields: Fields): string {
  const { reasons, status, train_eligible } = rule(grounds);
  return (
    `{"preference_constraint_vector":{"compared_playback":${fields.playback ?? 'null'}` +
    `,"critic_scope":${fields.scope},"critic_verdict":"${fields.verdict}"` +
    `,"drawing_identity_preserved":${fields.identity},"failed_constraints":${spellList(grounds.failed)}` +
    `,"independent_critic":${fields.independent},"runtime_cost":${fields.runtime ?? 'null'}` +
    `,"source_event_preserved":${fields.event},"unknown_constraints":${spellList(grounds.unknown)}}` +
    `,"reasons":${spellList(reasons)},"status":"${status}","train_eligible":${train_eligible}}`
  );
}

function spellList(escaped: string[]): string {
  return escaped.length === 0 ? '[]' : `["${escaped.join('","')}"]`;
}
