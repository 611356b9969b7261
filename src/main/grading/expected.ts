// The list that a round's answers are marked against. It is sealed, so nobody can fit it to the answers.
import { randomBytes } from 'node:crypto';
import type { TypedList } from '../../common/formats/requests.ts';
import type { Question, RoundKind } from '../../common/formats/round.ts';
import type { Expected, SealedList } from '../../common/formats/seal.ts';
import { Refusal } from '../../common/refusal.ts';
import { isOwn, KINDS } from '../../common/review/index.ts';
import { canonicalJson, sha256 } from '../system/index.ts';
import { hasPhrase, wordsIn } from './rules.ts';

const MAX_ANIMALS = 30;
const MAX_LENGTH = 500;
const BETWEEN_ANIMALS = /[,;&+、\r\n\t]|\sand\s/i;
const BETWEEN_NAMES = /[/\\|,;()、\r\n\t]|\sor\s/i;
/** Bullets, numbering, counts, quotation marks and stops, which no critic could be expected to type. */
const TRIMMINGS = /^[\s\p{P}]*(\d+[.\s])?[\s\p{P}]*|[\s\p{P}]+$/gu;

/** "walk / stroll", and "camel / dromedary, giraffe". Undefined for a kind that marks nothing. */
export function parseExpected(
  kind: RoundKind,
  { action = '', animals = '' }: TypedList = {},
): Expected[] | undefined {
  const { seals } = KINDS[kind];
  for (const [part, text] of [
    ['action', action],
    ['animals', animals],
  ] as const) {
    if (text.length > MAX_LENGTH) throw new Refusal(`Give the ${part} in ${MAX_LENGTH} characters at most.`);
    if (text.trim() !== '' && !seals.includes(part))
      throw new Refusal(
        `A round of kind "${kind}" does not ask for the ${part}. Leave that out, or open a story round.`,
      );
  }
  if (seals.length === 0) return undefined;
  const list: Expected[] = [{ item: 'action', accepts: namesIn(action) }];
  for (const accepts of animals.normalize('NFKC').split(BETWEEN_ANIMALS).map(namesIn)) {
    const [item] = accepts;
    if (item && !list.some((each) => each.item === item)) list.push({ item, accepts });
  }
  if (list.length > MAX_ANIMALS + 1) throw new Refusal(`A list holds ${MAX_ANIMALS} animals at most.`);
  const isBlank = list.every(({ accepts }) => accepts.length === 0);
  return isBlank ? seals.map((item) => ({ item, accepts: [] })) : list;
}

function namesIn(text: string): string[] {
  const names = text
    .normalize('NFKC')
    .replace(/^\s*\d+\)/, '')
    .split(BETWEEN_NAMES)
    .map((name) => name.replace(/\s+/g, ' ').replace(TRIMMINGS, '').toLowerCase() || name.trim());
  const empty = names.find((name) => name !== '' && wordsIn(name).length === 0);
  if (empty === undefined) return [...new Set(names.filter(Boolean))];
  throw new Refusal(`"${empty}" has no word to look for. Give one such as "walk" or "camel".`);
}

/** A page shows added questions last, but a script or a packet has them from the start. */
export function requireNoHint(questions: Question[], list: Expected[] = []): void {
  for (const { text, options = [] } of questions.filter(isOwn)) {
    const words = wordsIn([text, ...options].join(' '));
    const hint = list.flatMap(({ accepts }) => accepts).find((name) => hasPhrase(words, name));
    if (hint)
      throw new Refusal(`"${text}" gives away "${hint}", which critics must name unprompted. Reword it.`);
  }
}

export function sealList(items: Expected[]): SealedList {
  return { items, salt: randomBytes(32).toString('hex') };
}

export function listCommitment(round: string, { items, salt }: SealedList): string {
  return sha256(`${round}:${canonicalJson(items)}:${salt}`);
}
