// Asks ffmpeg what is in a movie or a run of images.
import type { Coding, Size } from '../clip.ts';
import { type Decoded, parseReport, REPORT_LINE, type Report } from './log.ts';
import { type FfmpegOutcome, type FfmpegRun, type Output, runFfmpeg } from './run.ts';

/** One of an input's picture tracks, not counting cover art, with no frame repeated or dropped. */
export function everyPicture(track: number = 0, input: number = 0): string[] {
  return ['-map', `${input}:V:${track}`, '-fps_mode', 'passthrough'];
}

/** An output that decodes at most `limit` pictures, only to log them. */
export function logPictures(limit: number, track: number = 0, input: number = 0): Output {
  const filters = `trim=end_frame=${limit},showinfo=checksum=0`;
  return { options: [...everyPicture(track, input), '-vf', filters, '-noautoscale', '-f', 'null'], to: null };
}

export async function inspect(run: FfmpegRun): Promise<Report & FfmpegOutcome> {
  const lines: string[] = [];
  const outcome = await runFfmpeg({ ...run, onLine: (line) => REPORT_LINE.test(line) && lines.push(line) });
  return { ...parseReport(lines), ...outcome };
}

export function displaySize({ width, height, pixelAspect }: Decoded): Size {
  return { width: Math.max(1, Math.round(width * pixelAspect)), height };
}

export function pixelKinds(pictures: Decoded[]): Pick<Coding, 'isRgb' | 'isGrey' | 'hasAlpha'> {
  return {
    isRgb: pictures.every(({ format }) => /rgb|bgr|gbr|pal8|mono|gray|^ya/.test(format)),
    isGrey: pictures.every(({ format }) => /^(gray|mono)/.test(format)),
    hasAlpha: pictures.some(({ format }) => /^(yuva|ya|gbrap|pal8|rgba|bgra|argb|abgr|ayuv)/.test(format)),
  };
}
