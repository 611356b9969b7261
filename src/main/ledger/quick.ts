// The quick way through a line as writers leave it: match it, then check that it begins with the decision
// and the id that it should have. Nothing is parsed whole or written out again, which is most of the cost.

import schema from '../../../schemas/ledger-input.schema.json' with { type: 'json' };
import { type Grounds, rule, type StoredInput } from '../../common/decision.ts';
import { pythonFloat, sha256 } from '../system/index.ts';
import { type Link, MAX_LINE_BYTES } from './link.ts';

const CR = 0x0d;
const ID_FIELD_LENGTH = ',"id":""'.length + 64;
const PLAYBACK_IN_LIST = /[[,]"playback"/;
/** Up to 15 digits survive a round trip through a double, so these are canonical without trying it. */
const SHORT_NUMBER = /^-?(?:\d+|(?=.{3,16}$)(?!0\.0000)(?:0|[1-9]\d*)\.(?:0|\d*[1-9]))$/;

const scratch = new Uint8Array(MAX_LINE_BYTES);

/**
 * A pattern for the line that a writer makes of a valid input: canonical, complete and in sorted order.
 * It must never match what the schema refuses. It may miss a valid line, which is then read the long way.
 */
const { raw } = String;
const { action, claims, critic, measured_tests, source } = schema.properties;

const PLAIN = raw`[ !#-\[\]-~]*`;
const ESCAPE = raw`\\(?:["\\bfnrt]|u(?!000[89acd]|00[2-6]|007[^f])[0-9a-f]{4})`;
const STRING = `"${PLAIN}(?:${ESCAPE}${PLAIN})*"`;
/** A string whose first character is surely not white space. */
const TEXT = raw`(?!"(?:[" ]|\\[fnrt]|\\u(?:00[018a]|1680|20[0-5]|3000)))${STRING}`;
/** An integer short enough to be exact, or a float, whose spelling is left to be checked. */
const NUMBER = raw`(?:0|-?[1-9]\d{0,14}|-?\d+[.e][\d.e+-]+)`;
const BOOLEAN = '(?:true|false)';
const FLAG = '(?:true|false|"unknown")';

const oneOf = (rule: { enum: string[] }): string => `(?:${rule.enum.join('|')})`;
const optional = (part: string): string => `(?:${part})?`;
const someOf = (item: string): string => raw`\[${item}(?:,${item})*\]`;
const anyOf = (item: string): string => raw`(?:\[\]|${someOf(item)})`;
const object = (...parts: string[]): string => raw`\{${parts.join('')}\}`;

const measuredTest = (group: (part: string) => string): string =>
  object(
    `"constraint":${group(BOOLEAN)}`,
    optional(`,"evidence_refs":${someOf(TEXT)}`),
    optional(`,"metric":${STRING}`),
    `,"name":${group(TEXT)}`,
    `,"status":"${group(oneOf(measured_tests.items.properties.status))}"`,
    optional(`,"unit":${TEXT}${optional(`,"value":${group(NUMBER)}`)}`),
  );

const PLAYBACK = object(`"after_ref":(?<after>${TEXT}),"before_ref":(?<before>${TEXT}),"source_ref":${TEXT}`);
const COST = object(`"unit":${TEXT},"value":(?<cost>${NUMBER})`);
const INTERVAL = object(
  `"end":(?<end>${NUMBER}),"start":(?<start>${NUMBER}),"unit":"${oneOf(source.properties.interval.properties.unit)}"`,
);

const CRITIC = object(
  optional(`"compared_playback":(?<playback>${PLAYBACK}),`),
  `"gap":${STRING}`,
  `,"independent":(?<independent>${BOOLEAN})`,
  `,"protected_strengths":${anyOf(STRING)}`,
  `,"scope":(?<scope>${anyOf(TEXT)})`,
  `,"verdict":"(?<verdict>${oneOf(critic.properties.verdict)})"`,
);

const INPUT = object(
  `"action":${object(optional(`"details":${STRING},`), `"type":"(?<action>${oneOf(action.properties.type)})"`)}`,
  `,"after_refs":${someOf(TEXT)}`,
  `,"before_refs":${someOf(TEXT)}`,
  `,"claims":(?<claims>${someOf(`"${oneOf(claims.items)}"`)})`,
  `,"critic":${CRITIC}`,
  `,"drawing_identity_preserved":(?<identity>${FLAG})`,
  `,"evidence_refs":${someOf(TEXT)}`,
  `,"measured_tests":(?<tests>${anyOf(measuredTest((part) => part))})`,
  `,"observation_refs":${someOf(TEXT)}`,
  `,"parent":(?:null|(?<parent>${STRING}))`,
  `,"revision":(?<revision>${TEXT})`,
  optional(`,"runtime_cost":(?<runtime>${COST})`),
  `,"source":${object(`"identity":${TEXT},"interval":${INTERVAL}`)}`,
  `,"source_event_preserved":(?<event>${FLAG})`,
  `,"train_eligible":(?<trainable>${BOOLEAN})`,
);

/** From where an entry's input begins to the end of the entry. */
const FROM_INPUT = new RegExp(
  raw`,"input":${INPUT},"previous_hash":"(?<previous>[0-9a-f]{64})","sequence":(?<sequence>[1-9]\d{0,14})\}$`,
  'y',
);

/** Captures a test's constraint, name, status and value. */
const MEASURED_TEST = new RegExp(
  measuredTest((part) => `(${part})`),
  'g',
);

/** The JSON text that `FROM_INPUT` captures. Words from a fixed list come without their quotes. */
interface Fields {
  action: StoredInput['action']['type'];
  claims: string;
  playback?: string;
  after?: string;
  before?: string;
  independent: string;
  scope: string;
  verdict: StoredInput['critic']['verdict'];
  identity: string;
  tests: string;
  parent?: string;
  revision: string;
  runtime?: string;
  cost?: string;
  end: string;
  start: string;
  event: string;
  trainable: string;
  previous: string;
  sequence: string;
}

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
