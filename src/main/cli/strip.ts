import { stat } from 'node:fs/promises';
import { basename, extname, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { parseInterval, parseRect, parseWhole } from '../../common/numbers.ts';
import { formatRate, parseRate, type Rate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { counted } from '../../common/words.ts';
import type { Work } from '../../common/work.ts';
import type { Strip, StripInput } from '../media/index.ts';
import { unlessMissing } from '../system/index.ts';
import { type OutputFlags, print, warn, withProgress } from './command.ts';

const ROLES = ['before', 'after', 'source'] as const;
type Role = (typeof ROLES)[number];

interface StripFlags extends OutputFlags, Pick<StripInput, 'trim' | 'crop' | 'flip'> {
  before: string;
  after: string;
  source?: string;
  output: string;
  fps?: Rate;
  height?: number;
  slideBefore?: number;
  slideAfter?: number;
  cycleBefore?: boolean;
  cycleAfter?: boolean;
  sound?: Role | 'none';
  labels?: true | string[];
}

export function addStripCommand(program: Command): void {
  program
    .command('strip')
    .description('put two takes and their source side by side in one movie')
    .requiredOption(
      '--before <MEDIA>',
      'the old take: a movie, a GIF, a folder of numbered images or a shot.json',
    )
    .requiredOption('--after <MEDIA>', 'the new take')
    .option('--source <MEDIA>', 'the footage that they follow')
    .requiredOption('-o, --output <FILE>', 'the .mp4 to write')
    .option('--fps <RATE>', 'the rate of an image sequence (default: 24)', parseRate)
    .option('--height <PIXELS>', 'the height of each picture (default: 540)', parseWhole)
    .option(
      '--trim <START:END>',
      "the source's frames to use, from 0; the end is not included",
      parseInterval,
    )
    .option('--crop <X,Y,WIDTH,HEIGHT>', 'the part of the source to show, in its pixels', parseRect)
    .option('--flip', 'mirror the source')
    .option(
      '--slide-before <FRAMES>',
      'start the old take this much later, or earlier if negative',
      parseWhole,
    )
    .option('--slide-after <FRAMES>', 'the same for the new take', parseWhole)
    .option('--cycle-before', 'repeat the old take to fill the strip')
    .option('--cycle-after', 'the same for the new take')
    .addOption(
      new Option('--sound <PANEL>', 'whose sound to keep (default: the last that has any)').choices([
        ...ROLES,
        'none',
      ]),
    )
    .option('--labels [TEXT...]', 'caption the panels, with their names or with your own words')
    .option('--json', 'print JSON')
    .action(async (flags: StripFlags) => {
      checkFlags(flags);
      const { fps, frames, panels, hasSound, warnings } = await withProgress((work) =>
        writeStrip(flags, work),
      );
      warn(warnings);
      print(flags, { path: resolve(flags.output), fps, frames, panels, has_sound: hasSound, warnings }, [
        `Wrote ${flags.output}: ${counted(frames, 'frame')} at ${formatRate(fps)} fps.`,
      ]);
    });
}

async function writeStrip(flags: StripFlags, work: Work): Promise<Strip<Role>> {
  const { buildStrip, openClips, saveStrip } = await import('../media/index.ts');
  const { trim, crop, flip, fps, height, sound, output } = flags;
  const placing = {
    before: { offset: flags.slideBefore, cycle: flags.cycleBefore },
    after: { offset: flags.slideAfter, cycle: flags.cycleAfter },
    source: { isSource: true, trim, crop, flip },
  };
  const paths = ROLES.flatMap((role) => flags[role] ?? []);
  const inputs = (await openClips(paths, { fps }, work)).map((clip, index): StripInput<Role> => {
    const role = ROLES[index] as Role;
    return { role, name: paths[index] as string, clip, ...placing[role] };
  });
  await refuseToReplace(output, inputs);
  const heard = inputs.findLast(({ role, clip }) => clip.hasSound && role === (sound ?? role));
  if (sound && sound !== 'none' && !heard)
    throw new Refusal(`--sound ${sound}: that panel has no sound. Choose another.`);
  const strip = await buildStrip({ inputs, height, soundFrom: heard?.role }, work);
  await saveStrip(strip, output, { labels: flags.labels && labelsOf(inputs, flags.labels) }, work);
  return strip;
}

function checkFlags(flags: StripFlags): void {
  const { source, output, labels } = flags;
  const blank = ROLES.find((role) => flags[role] === '');
  if (blank) throw new Refusal(`--${blank} is empty. Give the path of some media.`);
  const framing = (['trim', 'crop', 'flip'] as const).find((flag) => flags[flag]);
  if (framing && !source) throw new Refusal(`--${framing} applies to the source. Give one with --source.`);
  if (!/^\.(mp4|m4v|mov)$/i.test(extname(output)))
    throw new Refusal(`${output}: a strip is an MP4. End its name with .mp4.`);
  if (Array.isArray(labels) && labels.length > (source ? 3 : 2)) {
    throw new Refusal('There are more labels than panels. Put quotes round a label that has spaces.');
  }
}

async function refuseToReplace(output: string, inputs: StripInput[]): Promise<void> {
  const existing = await unlessMissing(stat(output, { bigint: true }));
  for (const { clip, name } of existing ? inputs : []) {
    const { dev, ino } = await stat(clip.media.files[0] as string, { bigint: true });
    if (dev === existing?.dev && ino === existing.ino) {
      throw new Refusal(`Writing ${output} would replace the original ${name}. Choose another name.`);
    }
  }
}

function labelsOf(inputs: StripInput<Role>[], texts: true | string[]): Record<string, string> {
  const label = ({ role, name }: StripInput, index: number): string =>
    (texts === true ? undefined : texts[index]) ?? `${role}: ${basename(resolve(name))}`;
  return Object.fromEntries(inputs.map((input, index) => [input.role, label(input, index)]));
}
