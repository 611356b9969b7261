// A packet as a folder, for a model that reads images and writes JSON.

import { createReadStream } from 'node:fs';
import { readdir, readFile, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { SchemaObject } from 'ajv';
import type { Design } from '../../common/formats/design.ts';
import type { Question } from '../../common/formats/round.ts';
import { boxOf } from '../../common/geometry.ts';
import { formatRate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  type Brief,
  isOptional,
  isOwn,
  KINDS,
  MAX_ANSWER_LENGTH,
  optionsOf,
  type PacketContents,
  sidesShown,
} from '../../common/review/index.ts';
import { counted, listed } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import { fitted, strokesOf } from '../doodles/index.ts';
import { trace } from '../marks/index.ts';
import { contactSheets, planSheets } from '../media/index.ts';
import { NOTE_QUESTIONS } from '../seats/index.ts';
import { createFolderWhole, exportFile, formatJson, unlessMissing } from '../system/index.ts';

const TEMPLATE = 'answer.template.json';
const MARGIN = 24;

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

/** Writing the same packet again leaves an answer that is already in the folder alone. */
export async function writeFolder(
  path: string,
  contents: PacketContents,
  strips: string[],
  work: Work,
): Promise<void> {
  const names = strips.length === 1 ? [''] : strips.map((_, index) => `shot-${index + 1}`);
  const fill = async (folder: string): Promise<void> => {
    if (names.length > 1) await exportFile(join(folder, 'README.md'), overview(names, contents));
    for (const [index, name] of names.entries()) {
      await writeTrial(join(folder, name), contents, index, strips[index] as string, work);
    }
  };
  const template = await unlessMissing(readFile(join(path, names[0] as string, TEMPLATE), 'utf8'));
  if (template?.includes(contents.id)) return fill(path);
  const present = await unlessMissing(readdir(path));
  if (present?.length) throw new Refusal(`${path} has other files in it. Name a new or empty folder.`);
  if (present) await rmdir(path);
  return createFolderWhole(path, fill);
}

async function writeTrial(
  folder: string,
  contents: PacketContents,
  index: number,
  strip: string,
  work: Work,
): Promise<void> {
  const trial = contents.trials[index] as PacketContents['trials'][number];
  const { brief } = trial;
  const write = (name: string, data: string | Buffer): Promise<void> => exportFile(join(folder, name), data);
  await exportFile(join(folder, 'strip.mp4'), createReadStream(strip), { signal: work.signal });
  const sheets: string[] = [];
  for await (const png of contactSheets(strip, brief.strip, labeller(brief), work)) {
    sheets.push(`sheets/${String(sheets.length + 1).padStart(2, '0')}.png`);
    await write(sheets.at(-1) as string, png);
  }
  if (brief.doodle) await write('doodle.png', await paintDoodle(brief.doodle));
  const later = laterQuestions(brief);
  if (later) await write('more-questions.md', later);
  const template = answerTemplate(contents, trial);
  await write('README.md', instructions(brief, sheets));
  await write(
    'answer.schema.json',
    formatJson(answerSchema(brief, template, (question) => isToldAtOnce(brief, question))),
  );
  await write(TEMPLATE, formatJson(template));
}

/** A frame is labelled with the number that the animator knows it by, so that a remark on it leads there. */
function labeller({ strip, frame_numbers }: Brief): Parameters<typeof contactSheets>[2] {
  return (role, frame, seconds) => {
    const number = frame_numbers[role === 'source' ? role : 'takes'][frame] ?? null;
    return [
      strip.panels.length > 1 && (role === 'source' ? 'Source' : role),
      number !== null && `frame ${number}`,
      strip.viewing === 'stills' ? `drawing ${frame + 1}` : `${seconds.toFixed(2)} s`,
    ]
      .filter(Boolean)
      .join(' · ');
  };
}

async function paintDoodle(drawing: Design['drawing']): Promise<Buffer> {
  const { createCanvas } = await import('@napi-rs/canvas');
  const strokes = fitted(strokesOf(drawing));
  const { right, bottom } = boxOf(strokes.flat());
  const canvas = createCanvas(Math.ceil(right) + 2 * MARGIN, Math.ceil(bottom) + 2 * MARGIN);
  const pen = canvas.getContext('2d');
  Object.assign(pen, { fillStyle: 'white', lineWidth: 3, lineCap: 'round', lineJoin: 'round' });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.translate(MARGIN, MARGIN);
  for (const stroke of strokes) trace(pen, stroke);
  pen.stroke();
  return canvas.encode('png');
}

/** A round's added questions could give away what a first impression is meant to find out. */
function isToldAtOnce({ kind }: Brief, question: Question): boolean {
  return !(KINDS[kind].isFirstImpression && isOwn(question));
}

function overview(folders: string[], { trials }: PacketContents): string {
  const things = trials.every(({ brief }) => brief.is_pair) ? 'pairs of takes' : 'shots';
  return `# Blind review

There are ${folders.length} ${things} to judge, each on its own merits. Follow the README.md in each of these folders, in
this order: ${listed(folders)}. Hand back each folder's answer.json.
`;
}

function instructions(brief: Brief, sheets: string[]): string {
  const first = blanksOf(brief).filter(({ question }) => isToldAtOnce(brief, question));
  const more = laterQuestions(brief)
    ? '\n\nWrite those answers down, and only then open `more-questions.md`.'
    : '';
  return `# Blind review

${introduction(brief)} Judge from this folder alone, and look for nothing about the shot elsewhere.

## What to look at

${materials(brief, sheets).join('\n')}

## Questions

${first.map(describeBlank).join('\n')}${more}

## Handing it back

Copy \`answer.template.json\` to \`answer.json\`, and fill in the fields named above. If \`critic.name\` is empty, give your
model's name. Change nothing else. \`answer.schema.json\` is the JSON Schema that the result must meet.

Give \`answer.json\` to whoever asked you. If you cannot write files, reply with it in one fenced block of JSON.
`;
}

function laterQuestions(brief: Brief): string | null {
  const later = blanksOf(brief).filter(({ question }) => !isToldAtOnce(brief, question));
  if (later.length === 0) return null;
  return `# More questions\n\nLeave your earlier answers as they are.\n\n${later.map(describeBlank).join('\n')}\n`;
}

function introduction({ strip, synthetic }: Brief): string {
  const roles = strip.panels.map(({ role }) => role);
  const subject = strip.viewing === 'stills' ? 'some drawings' : 'a piece of animation';
  return [
    roles.includes('B')
      ? 'You are judging two takes of one animated shot, A and B. Their order was drawn at random, and you are not told which is newer.'
      : `You are judging ${subject}, which the answer's fields call A.`,
    roles.includes('source') && '"Source" is the reference footage, which you are not judging.',
    synthetic && 'The pictures are synthetic: a program drew them.',
  ]
    .filter(Boolean)
    .join(' ');
}

function materials({ strip, doodle }: Brief, sheets: string[]): string[] {
  const { step } = planSheets(strip);
  const { frames, fps, panels, viewing } = strip;
  const shown = step === 1 ? 'every frame' : `one frame in every ${step}`;
  const roles = listed(panels.map(({ role }) => (role === 'source' ? 'the source' : role)));
  return [
    `- \`${sheets[0]}\`${sheets.length > 1 ? ` to \`${sheets.at(-1)}\`` : ''}: ${shown}, each under its label. Read to the right, then on below.`,
    panels.length > 1 && `  Pictures that are stacked in a group are ${roles} at the same moment.`,
    viewing !== 'stills' && '  A drawing that repeats is being held, as is usual in animation.',
    viewing === 'stills'
      ? `- \`strip.mp4\`: the same ${counted(frames, 'drawing')}, one to a frame. Their timing means nothing.`
      : `- \`strip.mp4\`, if you can play it: the video, ${counted(frames, 'frame')} at ${formatRate(fps)} a second.`,
    panels.length > 1 && `  From the left it shows ${roles}.`,
    doodle !== null && "- `doodle.png`: the doodle, which is the character's design.",
  ].filter((line) => line !== false);
}

function describeBlank({ question, paths, options, mayBeEmpty }: Blank): string {
  const fields = listed(paths.map((path) => `\`${path.join('.')}\``));
  const words = mayBeEmpty ? 'a few words, or nothing' : 'your own words';
  const wanted = options ? `one of ${options.map((option) => JSON.stringify(option)).join(', ')}` : words;
  return `- **${question.text}** In ${fields}, give ${wanted}.`;
}

function blanksOf(brief: Brief): Blank[] {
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

function answerTemplate(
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
function answerSchema(brief: Brief, template: Form, isTold: (question: Question) => boolean): SchemaObject {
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
