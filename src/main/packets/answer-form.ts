// The form that a model fills in: a verdict with its answers left null, and a schema for just this round.
import type { SchemaObject } from 'ajv';
import type { Question } from '../../common/formats/round.ts';
import {
  type Brief,
  isOptional,
  MAX_ANSWER_LENGTH,
  optionsOf,
  type PacketContents,
  sidesShown,
} from '../../common/review/index.ts';
import { NOTE_QUESTIONS } from '../seats/index.ts';

/** Where one question is answered in a verdict, and with what. */
export interface Blank {
  question: Question;
  paths: string[][];
  /** Undefined for words. */
  options: string[] | undefined;
  mayBeEmpty: boolean;
}

interface Form {
  [field: string]: unknown;
}

export function blanksOf(brief: Brief): Blank[] {
  const sides = sidesShown(brief);
  return brief.questions.map((question): Blank => {
    const { id, type, each_side } = question;
    const blank = { question, paths: [[id]], options: undefined, mayBeEmpty: false };
    if (id === 'preference') return { ...blank, options: ['A', 'B', 'same'] };
    if (NOTE_QUESTIONS.some((note) => note === id)) return { ...blank, mayBeEmpty: true };
    if (!type) {
      return { ...blank, paths: sides.map((side) => ['sides', side, id]), options: ['yes', 'no', 'unsure'] };
    }
    const paths = each_side ? sides.map((side) => ['answers', id, side]) : [['answers', id]];
    return { question, paths, options: optionsOf(question), mayBeEmpty: isOptional(question) };
  });
}

export function answerTemplate(
  { id, name }: PacketContents,
  { brief, strip_sha256 }: PacketContents['trials'][number],
): Form {
  const template: Form = {
    format_version: 1,
    round: brief.round,
    seat: brief.seat,
    corrects: brief.verdict,
    packet: { id, strip_sha256 },
    critic: { name: name ?? '', kind: 'model' },
    watch: {},
    ...(brief.strip.viewing === 'once' && { replayed: false }),
    preference: null,
    sides: {},
  };
  for (const { paths, options } of blanksOf(brief))
    for (const path of paths) put(template, path, options ? null : '');
  return template;
}

/** What is not a blank must stay as it is in the template. */
export function answerSchema(
  brief: Brief,
  template: Form,
  isTold: (question: Question) => boolean,
): SchemaObject {
  const shapes = new Map<string, SchemaObject>();
  for (const { question, paths, options, mayBeEmpty } of blanksOf(brief)) {
    const words = { type: 'string', maxLength: MAX_ANSWER_LENGTH, ...(!mayBeEmpty && { pattern: '\\S' }) };
    const shape = { description: question.text, ...(options ? { enum: options } : words) };
    for (const path of paths) shapes.set(path.join('.'), isTold(question) ? shape : { type: 'string' });
  }
  if (!(template.critic as Form).name) shapes.set('critic.name', { type: 'string', pattern: '\\S' });
  const shapeOf = (value: unknown, path: string[]): SchemaObject => {
    if (!(value instanceof Object)) return shapes.get(path.join('.')) ?? { const: value };
    const fields = Object.entries(value).map(([field, inner]) => [field, shapeOf(inner, [...path, field])]);
    const properties = Object.fromEntries(fields);
    return { type: 'object', additionalProperties: false, required: Object.keys(value), properties };
  };
  return { $schema: 'https://json-schema.org/draft/2020-12/schema', ...shapeOf(template, []) };
}

function put(form: Form, [field = '', ...deeper]: string[], value: unknown): void {
  form[field] = deeper.length === 0 ? value : (form[field] ?? {});
  if (deeper.length > 0) put(form[field] as Form, deeper, value);
}
