// Questions that are answered in a verdict's `answers`: those that have a `type`.

import type { Question } from '../formats/round.ts';
import type { Side } from '../formats/seal.ts';
import type { Brief } from './sitting.ts';

export const MAX_ANSWER_LENGTH = 4000;

const YES_NO = ['yes', 'no'];

/** Added by whoever opened the round, and no part of its kind. */
export function isOwn({ id }: { id: string }): boolean {
  return /^q\d/.test(id);
}

/** Only an added question that is typed may be left blank. */
export function isOptional(question: Question): boolean {
  return isOwn(question) && question.type === 'text';
}

/** Undefined for a typed answer. */
export function optionsOf({ type, options }: Question): string[] | undefined {
  return type === 'yes_no' ? YES_NO : options;
}

export function optionLabel({ type }: Question, option: string): string {
  return type === 'yes_no' ? (option === 'yes' ? 'Yes' : 'No') : option;
}

/** A choice between the two takes, whose answer means nothing until the sides are revealed. */
export function isBetweenSides({ options }: Question): boolean {
  return ['A', 'B'].every((side) => options?.includes(side));
}

/** Those that a question can be asked of. */
export function sidesShown({ strip }: Brief): Side[] {
  return strip.panels.flatMap(({ role }) => (role === 'source' ? [] : role));
}
