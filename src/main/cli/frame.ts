import { extname, resolve } from 'node:path';
import type { Command } from 'commander';
import { parseWhole } from '../../common/numbers.ts';
import { Refusal } from '../../common/refusal.ts';
import type { Work } from '../../common/work.ts';
import type { Clip } from '../media/index.ts';
import { exportFile } from '../system/index.ts';
import { type OutputFlags, print, warn, withProgress } from './command.ts';

interface FrameFlags extends OutputFlags {
  frame: number;
  output: string;
}

export function addFrameCommand(program: Command): void {
  program
    .command('frame')
    .description('save one frame of any media at its own size, with nothing lost')
    .argument('<MEDIA>', 'a movie, a GIF, a folder of numbered images or a shot.json')
    .option('--frame <NUMBER>', 'which frame, counted from 0', parseWhole, 0)
    .requiredOption('-o, --output <FILE>', 'the .png to write')
    .option('--json', 'print JSON')
    .action(async (media: string, flags: FrameFlags) => {
      const { frame, output } = flags;
      if (extname(output).toLowerCase() !== '.png')
        throw new Refusal(`${output}: a frame is saved as a PNG. End its name with .png.`);
      const { width, height, warnings } = await withProgress((work) => writeFrame(media, flags, work));
      warn(warnings);
      print(flags, { path: resolve(output), frame, width, height, warnings }, [
        `Wrote ${output}: frame ${frame}, ${width}×${height}.`,
      ]);
    });
}

async function writeFrame(media: string, { frame, output }: FrameFlags, work: Work): Promise<Clip> {
  const [{ decodeFrame, openClip }, { default: sharp }] = await Promise.all([
    import('../media/index.ts'),
    import('sharp'),
  ]);
  const clip = await openClip(media, {}, work);
  if (clip.media.files.includes(resolve(output)))
    throw new Refusal(`Writing ${output} would replace the original. Choose another name.`);
  const { data, ...size } = await decodeFrame(clip, frame, work);
  const picture = sharp(data, { raw: { ...size, channels: 4 }, limitInputPixels: false });
  const png = await (clip.coding.hasAlpha ? picture : picture.removeAlpha()).png().toBuffer();
  await exportFile(resolve(output), png, { signal: work.signal });
  return clip;
}
