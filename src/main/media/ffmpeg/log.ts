// What ffmpeg prints about its input, as values. Sweatbox cannot count on having ffprobe.
// Newer versions log from several threads, so one message can land in the middle of another's line.
import { type Rate, rateOf } from '../../../common/rate.ts';

/** One decoded picture, already turned upright. */
export interface Decoded {
  seconds: number;
  width: number;
  height: number;
  /** A pixel's width over its height. */
  pixelAspect: number;
  format: string;
  isInterlaced: boolean;
}

/** The colour tags that change how a picture is shown, under ffmpeg's names. */
export interface Colour {
  matrix: string;
  primaries: string;
  transfer: string;
}

export interface Report {
  container: string;
  /** Of each picture track. */
  codecs: string[];
  /** For each sound track, whether this ffmpeg can decode it. */
  sounds: boolean[];
  /** WebM keeps transparency beside the picture, where only the libvpx decoders look. */
  hasSideAlpha: boolean;
  isSynthetic: boolean;
  declaredRate: Rate | null;
  colour: Colour;
  statesMatrix: boolean;
  pictures: Decoded[];
}

export interface Packets {
  /** When each is shown, in seconds, from the earliest. */
  times: number[];
  /** 0 where it is not known. */
  lastDuration: number;
}

/** BT.601 is the matrix that ffmpeg writes when it writes no tag. Tags not named below are read as these. */
export const UNTAGGED: Colour = { matrix: 'bt601', primaries: 'bt709', transfer: 'bt709' };

/** The comment on a movie that Sweatbox made as a cheat. ffmpeg carries it into a copy that is encoded again. */
export const SYNTHETIC_MARK = 'sweatbox_counterfactual';

/** The lines that `parseReport` reads; a long movie logs many others. */
export const REPORT_LINE = /Input #|Output #|Stream #|alpha_mode|comment *:|config in|n: *\d+ pts:|color_/i;

/** Reads the log of a run with the `showinfo` filter. */
export function parseReport(lines: string[]): Report {
  const log = lines.join('\n').replaceAll('[info] ', '');
  const header = log.split(/^(?:Output #|Input #1)/m)[0] ?? '';
  const [, tickTop, tickBottom, frames, seconds] =
    /config in time_base: (\d+)\/(\d+), frame_rate: (\d+)\/(\d+)/.exec(log) ?? [];
  const pictures = log.matchAll(
    /n: *\d+ pts: *(\S+) .*? fmt:(\S+) .*?sar:(\d+)\/(\d+) s:(\d+)x(\d+)(?: i:(\w))?/g,
  );
  return {
    container: /^Input #0, ([^, ]+)/m.exec(header)?.[1] ?? '',
    codecs: header.match(/(?<=^ +Stream #0:\S+ Video: )\w+(?!.*attached pic)/gm) ?? [],
    // Only a decoder can tell the format of the samples.
    sounds: (header.match(/^ +Stream #0:\S+ Audio: .*/gm) ?? []).map((line) =>
      / Hz, .*, (u8|s16|s32|s64|flt|dbl)/.test(line),
    ),
    hasSideAlpha: /^ +alpha_mode *: 1/im.test(header),
    isSynthetic: new RegExp(`^ +comment *: ${SYNTHETIC_MARK}`, 'im').test(header),
    declaredRate: Number(frames) && Number(seconds) ? rateOf(Number(frames), Number(seconds)) : null,
    colour: {
      matrix: /color_space:(bt709|bt2020|smpte240m|fcc)/.exec(log)?.[1] ?? UNTAGGED.matrix,
      primaries: /color_primaries:(bt2020|smpte432)/.exec(log)?.[1] ?? UNTAGGED.primaries,
      transfer: /color_trc:(smpte2084|arib-std-b67)/.exec(log)?.[1] ?? UNTAGGED.transfer,
    },
    statesMatrix: /color_space:(bt|smpte|fcc|gbr|ycgco)/.test(log),
    pictures: Array.from(pictures, ([, pts, format = '', across, down, width, height, fields]) => ({
      seconds: (Number(pts) * Number(tickTop)) / Number(tickBottom),
      width: Number(width),
      height: Number(height),
      pixelAspect: Number(across) / Number(down) || 1,
      format,
      isInterlaced: fields === 'T' || fields === 'B',
    })),
  };
}

/** Reads `-f framecrc`, leaving out the packets that an edit hides. */
export function parsePackets(listing: string): Packets {
  const DISCARD = 4;
  const [, top, bottom] = /^#tb 0: (\d+)\/(\d+)/m.exec(listing) ?? [];
  const inSeconds = (ticks?: string): number => (Number(ticks) * Number(top)) / Number(bottom);
  const rows = [...listing.matchAll(/^0, *\S+, *(\S+), *(\S+), *\d+, \w+(?:, F=(\w+))?/gm)].filter(
    ([, , , flags]) => !(Number(flags) & DISCARD),
  );
  const stored = rows.map(([, pts]) => inSeconds(pts));
  const times = stored.toSorted((a, b) => a - b);
  // Where pictures are stored out of order, a packet's duration is another picture's.
  const isInOrder = times.every((time, index) => time === stored[index]);
  return { times, lastDuration: (isInOrder && inSeconds(rows.at(-1)?.[2])) || 0 };
}

const DAMAGE =
  /partial file|ended prematurely|moov atom not found|corrupt|truncat|error while decoding|decoding error|error submitting|overread/i;

export function showsDamage(complaints: string[]): boolean {
  return complaints.some((line) => DAMAGE.test(line));
}

/**
 * Gives a test for each line of one run's log in turn. An error that lands in another line has lost its level,
 * so it is known by its words, though only after the inputs' names and titles have been listed.
 */
export function complaintFinder(): (line: string) => boolean {
  let isUnderWay = false;
  return (line) => {
    isUnderWay ||= line === '[info] Stream mapping:';
    if (/^(\[[^\]]*\] )*\[(warning|error|fatal)\]/.test(line)) return true;
    return isUnderWay && DAMAGE.test(line) && !line.includes('Output #');
  };
}

/** ffmpeg's own words for what went wrong, without its prefixes, for a refusal. */
export function ffmpegSaid(complaints: string[]): { inTerminal?: string } {
  const line = complaints.find((complaint) => !complaint.includes('[warning]')) ?? complaints[0];
  return { inTerminal: line && `ffmpeg said: ${line.replace(/^(\[[^\]]*\] )+/, '').trim()}` };
}
