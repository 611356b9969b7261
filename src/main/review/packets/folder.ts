// A packet as a folder, for a model that reads images and writes JSON.
import { createReadStream } from 'node:fs';
import { readdir, readFile, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Brief } from '../../../common/api.ts';
import type { Design } from '../../../common/formats/design.ts';
import { boxOf } from '../../../common/geometry.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { PacketContents } from '../../../common/review/packets.ts';
import type { Work } from '../../../common/work.ts';
import { fitted, strokesOf } from '../../measure/doodles/doodle.ts';
import { contactSheets } from '../../media/index.ts';
import { createFolderWhole } from '../../system/durable.ts';
import { unlessMissing } from '../../system/errors.ts';
import { exportFile } from '../../system/exports.ts';
import { formatJson } from '../../system/json.ts';
import { trace } from '../marks/paint.ts';
import { answerSchema, answerTemplate } from './answer-form.ts';
import { instructions, isToldAtOnce, laterQuestions, overview } from './instructions.ts';

const TEMPLATE = 'answer.template.json';
const MARGIN = 24;

/** Writing the same packet again leaves an answer that is already in the folder alone. */
export async function writeFolder(
  path: string,
  contents: PacketContents,
  strips: string[],
  work: Work,
): Promise<void> {
  const names = strips.length === 1 ? [''] : strips.map((_, index) => `shot-${index + 1}`);
  const fill = async (folder: string): Promise<void> => {
    if (names.length > 1) await exportFile(join(folder, 'README.md'), overview(names));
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
