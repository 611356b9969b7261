// One line of a ledger, taken alone: making it, and checking it (L1, L2, L5, L13).
import { decide } from '../../common/decision.ts';
import { Refusal } from '../../common/refusal.ts';
import { canonicalJson, decodeText, parseExact, sha256 } from '../system/index.ts';
import { type ExactInput, storedInput } from './input.ts';
import { type Flaw, type Link, MAX_LINE_BYTES, tampered } from './link.ts';
import { readCanonical } from './quick.ts';

const FIELDS = ['decision', 'id', 'input', 'previous_hash', 'sequence'] as const;
const CONFLICT_MARKER = /^(?:<{7,}|\|{7,}|={7,}|>{7,})(?:\s|$)/;
const LF = 0x0a;

type Envelope = Record<(typeof FIELDS)[number], unknown>;

export function seal(input: ExactInput, sequence: number, previous: string): Link {
  const body = { decision: decide(input), input, previous_hash: previous, sequence };
  const id = sha256(canonicalJson(body));
  const text = canonicalJson({ ...body, id });
  if (text.length >= MAX_LINE_BYTES) {
    throw new Refusal(
      'The entry is longer than the limit of 1 MB. Cite long material instead of quoting it.',
    );
  }
  return { id, sequence, previous, revision: input.revision, parent: input.parent, text };
}

/** `line` includes its line end, where it has one. */
export function readEntry(line: Buffer): Link | Flaw {
  if (line.length > MAX_LINE_BYTES) return tampered('The line is longer than the limit of 1 MB.');
  if (line.at(-1) !== LF) return { kind: 'torn', reason: 'The last line is torn: it has no line end.' };
  try {
    return readCanonical(line) ?? readAnySpelling(decodeText(line, 'The line'));
  } catch (error) {
    if (error instanceof Refusal) return tampered(error.message);
    throw error;
  }
}

/** The long way, which parses the line and can say what is wrong with it. */
function readAnySpelling(line: string): Link | Flaw {
  if (line.trim() === '') return { kind: 'torn', reason: 'The line is blank.' };
  if (CONFLICT_MARKER.test(line)) {
    return { kind: 'fork', reason: 'A git merge left a fork here, between conflict markers.' };
  }
  const entry = parseExact(line.trimEnd(), 'The line');
  if (!isEnvelope(entry)) return misshapen(entry);
  const { id, ...body } = entry;
  if (id !== sha256(canonicalJson(body))) {
    return tampered('The entry was changed after it was recorded: its id is not the hash of its content.');
  }
  const { sequence, previous_hash: previous } = body;
  if (typeof sequence !== 'number' || typeof previous !== 'string') {
    return tampered('The sequence is not a whole number, or the previous_hash is not text.');
  }
  const input = storedInput(body.input, 'The input');
  const link = seal(input, sequence, previous);
  if (link.id === id) return link;
  return canonicalJson(input) === canonicalJson(body.input)
    ? tampered(`The decision is not the one that the rules give for this input (${decide(input).status}).`)
    : tampered('The input lacks a default that is always stored.');
}

function isEnvelope(value: unknown): value is Envelope {
  return String(fieldsOf(value).sort()) === String(FIELDS);
}

function misshapen(value: unknown): Flaw {
  const found = fieldsOf(value);
  const fields = `Its fields are ${found.slice(0, 12).join(', ') || 'none'}, not ${FIELDS.join(', ')}.`;
  // With most of the fields in place, it is an entry that someone has edited.
  if (FIELDS.filter((field) => found.includes(field)).length > FIELDS.length / 2) {
    return tampered(`The entry was changed. ${fields}`);
  }
  return { kind: 'other_format', reason: `This is a ledger in another format. ${fields}` };
}

function fieldsOf(value: unknown): string[] {
  return value instanceof Object && !Array.isArray(value) ? Object.keys(value) : [];
}
