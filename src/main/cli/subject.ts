import { resolve } from 'node:path';
import type { Command } from 'commander';
import { parsePlace, parseRect, parseWhole } from '../../common/numbers.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Rect } from '../../common/strip.ts';
import {
  describeTrouble,
  MODEL_TERMS,
  SUBJECT_MODEL,
  type SubjectPrompt,
  whoIn,
} from '../../common/subject.ts';
import { counted } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import { type OutputFlags, print, product, warn, withProgress } from './command.ts';

type Place = ReturnType<typeof parsePlace>;

interface SubjectFlags extends OutputFlags {
  take?: string;
  forget?: boolean;
  frame?: number;
  box?: Rect;
  click?: Place[];
  not?: Place[];
  correct?: boolean;
  download?: boolean;
  model?: string;
  output?: string;
}

interface Outcome {
  value: object;
  lines: string[];
  warnings?: string[];
}

const morePlaces = (text: string, earlier: Place[] = []): Place[] => [...earlier, parsePlace(text)];

export function addSubjectCommand(program: Command): void {
  program
    .command('subject')
    .description("follow the subject through a lot's footage from a click or a box, and keep its masks")
    .argument('[LOT]', 'a lot; leave it out only to fetch the model')
    .option('--take <NAME>', "follow this take's character instead, where its background pans or is redrawn")
    .option('--forget', 'with --take, drop the clicks, so that the character is found without them')
    .option(
      '--frame <NUMBER>',
      'the frame that you point at, from 0 (default: the first of the trim)',
      parseWhole,
    )
    .option('--box <X,Y,W,H>', "a box round the subject, in the picture's upright pixels", parseRect)
    .option('--click <X,Y...>', 'places on the subject', morePlaces)
    .option('--not <X,Y...>', 'places that are no part of it', morePlaces)
    .option('--correct', 'mend the masks from this frame, and keep those nearer to earlier clicks')
    .option('--download', `fetch the model if it is not here (${MODEL_TERMS})`)
    .option('--model <PATH>', 'take that same model.safetensors from a file, a folder or a web address')
    .option('-o, --output <DIR>', 'also write a PNG for each frame, white on black, to this new folder')
    .option('--json', 'print JSON')
    .action(async (path: string | undefined, flags: SubjectFlags) => {
      const {
        value,
        lines,
        warnings = [],
      } = await withProgress((work) =>
        path === undefined
          ? fetchOnly(flags, work)
          : flags.forget
            ? forget(path, flags)
            : follow(path, flags, work),
      );
      warn(warnings);
      print(flags, { ...value, warnings }, lines);
    });
}

async function fetchOnly(
  { download, model, json: _, ...others }: SubjectFlags,
  work: Work,
): Promise<Outcome> {
  if (!(download || model) || Object.keys(others).length > 0)
    throw new Refusal('Name the lot first, as in: sweatbox subject shots/walk --click 320,180');
  const { addWeights, weightsPath } = await import('../subject/index.ts');
  await addWeights(model, work);
  const value = { model: SUBJECT_MODEL.name, path: weightsPath() };
  return { value, lines: [`${value.model} is ready, in ${value.path}.`] };
}

async function forget(
  path: string,
  { take, forget: _, json: __, ...others }: SubjectFlags,
): Promise<Outcome> {
  if (take === undefined || Object.keys(others).length > 0)
    throw new Refusal(
      'Give --forget with a take and nothing else, as in: sweatbox subject shots/walk --take v2 --forget',
    );
  const { forgetCharacter, openLot } = await import('../lots/index.ts');
  const lot = await openLot(path);
  await forgetCharacter(lot, take);
  return {
    value: { lot: lot.path, take },
    lines: [`The character of "${take}" is now looked for without clicks.`],
  };
}

async function follow(path: string, flags: SubjectFlags, work: Work): Promise<Outcome> {
  const [{ openLot }, subject] = await Promise.all([product(), import('../subject/index.ts')]);
  const lot = await openLot(path);
  const followable = await subject.openFollowable(lot, flags.take, work);
  const { take } = followable;
  const { frame = followable.span.start, box, click = [], not = [], correct = false } = flags;
  const clicks = [...click.map((at) => ({ ...at, on: true })), ...not.map((at) => ({ ...at, on: false }))];
  const prompt: SubjectPrompt = { frame, box, clicks };
  const output = flags.output === undefined ? null : resolve(flags.output);
  const isPointed = Boolean(box) || clicks.length > 0;
  if (!isPointed && (!output || correct)) {
    // Flat paint does not show how the camera moves, so there is no guess in a take.
    const hint = take ? '' : ` ${describeGuess(frame, await subject.guessSubject(followable, frame, work))}`;
    throw new Refusal(`Point at the ${whoIn(take)} with --click X,Y or --box X,Y,W,H.${hint}`);
  }
  if (output) await subject.requireEmptyFolder(output);
  if (flags.download || flags.model) await subject.addWeights(flags.model, work);

  const followed = isPointed ? await subject.followSubject(lot, followable, prompt, correct, work) : null;
  const lines: string[] = [];
  if (followed) {
    const { masks, span } = followed;
    lines.push(
      `Found the ${whoIn(take)} on ${masks} of ${counted(span.end - span.start, 'frame')}, and kept its masks in ${path}.`,
    );
  }
  if (output)
    lines.push(
      `Wrote ${counted(await subject.exportMasks(lot, followable, output, work), 'mask')} to ${flags.output}.`,
    );
  const warnings = followed
    ? [
        ...followed.troubles.map((trouble) => describeTrouble(trouble, { ...followed, take })),
        ...followed.doubts,
      ]
    : [];
  const { masks, span, cuts, troubles, sha256 } = followed ?? {};
  return { value: { lot: lot.path, take, masks, span, cuts, troubles, sha256, output }, lines, warnings };
}

function describeGuess(frame: number, guess: Rect | null): string {
  return guess
    ? `Something moves against the background here: --frame ${frame} --box ${guess.x},${guess.y},${guess.width},${guess.height}`
    : `Nothing moves against the background on frame ${frame}, so there may be no subject there.`;
}
