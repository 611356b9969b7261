// One round's questions as JSON Schema, for a critic that is a program. Pure.
import type { SchemaObject } from 'ajv/dist/2020.js';
import type { Question, Round } from '../../common/formats/round.ts';
import { isOptional, MAX_ANSWER_LENGTH, optionsOf } from '../../common/questions.ts';
import { asks, NOTE_QUESTIONS, SIDE_QUESTIONS, sidesAsked } from './answers.ts';

type Field = [name: string, schema: SchemaObject];

const TEXT = { type: 'string', maxLength: MAX_ANSWER_LENGTH };

/** The fields of a verdict that answer this round: all but who sent it, from where, and what they watched. */
export function answerSchema(round: Round): SchemaObject {
  const asked = (ids: readonly string[], schema: SchemaObject): Field[] =>
    round.questions
      .filter(({ id }) => ids.includes(id))
      .map(({ id, text }) => [id, { description: text, ...schema }]);
  const side = objectOf(asked(SIDE_QUESTIONS, { enum: ['yes', 'no', 'unsure'] }));
  const typed = round.questions.filter(({ type }) => type);
  const optional: string[] = typed.filter(isOptional).map(({ id }) => id);
  const fields: Field[] = [
    ...asked(['preference'], { enum: ['A', 'B', 'same'] }),
    ['sides', objectOf(sidesAsked(round).map((name) => [name, side]))],
    ...asked(NOTE_QUESTIONS, TEXT),
  ];
  if (!asks(round, 'preference')) fields.unshift(['preference', { const: null }]);
  if (typed.length > 0) fields.push(['answers', objectOf(typed.map(fieldFor), optional)]);
  if (round.strip.viewing === 'once')
    fields.push([
      'replayed',
      { description: 'Whether, having answered, you watched it again.', type: 'boolean' },
    ]);
  return objectOf(fields, [...NOTE_QUESTIONS, ...(optional.length === typed.length ? ['answers'] : [])]);
}

function fieldFor(question: Question): Field {
  const options = optionsOf(question);
  const one = options ? { enum: options } : { ...TEXT, ...(!isOptional(question) && { pattern: '\\S' }) };
  const schema = question.each_side ? objectOf(['A', 'B'].map((side) => [side, one])) : one;
  return [question.id, { description: question.text, ...schema }];
}

function objectOf(fields: Field[], optional: string[] = []): SchemaObject {
  return {
    type: 'object',
    additionalProperties: false,
    required: fields.map(([name]) => name).filter((name) => !optional.includes(name)),
    properties: Object.fromEntries(fields),
  };
}
