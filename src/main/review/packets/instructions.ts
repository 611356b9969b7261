// What a model critic is told, as Markdown. Like a brief, it names no take and cannot differ with the sides.
import type { Brief } from '../../../common/api.ts';
import type { Question } from '../../../common/formats/round.ts';
import { formatRate } from '../../../common/rate.ts';
import { KINDS } from '../../../common/review/kinds.ts';
import { isOwn } from '../../../common/review/questions.ts';
import { counted, listed } from '../../../common/words.ts';
import { planSheets } from '../../media/index.ts';
import { type Blank, blanksOf } from './answer-form.ts';

/** A round's added questions could give away what a first impression is meant to find out. */
export function isToldAtOnce({ kind }: Brief, question: Question): boolean {
  return !(KINDS[kind].isFirstImpression && isOwn(question));
}

export function overview(folders: string[]): string {
  return `# Blind review

There are ${folders.length} shots to judge, each on its own merits. Follow the README.md in each of these folders, in
this order: ${listed(folders)}. Hand back each folder's answer.json.
`;
}

export function instructions(brief: Brief, sheets: string[]): string {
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

export function laterQuestions(brief: Brief): string | null {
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
