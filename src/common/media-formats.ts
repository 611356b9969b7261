// The one list of the files that Sweatbox reads. Pickers, messages and readers all go by it.

/** By the name that people know, with its extensions. The first is the usual spelling. */
const IMAGES = {
  PNG: ['png'],
  JPEG: ['jpg', 'jpeg'],
  TIFF: ['tif', 'tiff'],
  TGA: ['tga'],
  BMP: ['bmp'],
  WebP: ['webp'],
  EXR: ['exr'],
  DPX: ['dpx'],
  PSD: ['psd'],
};

/** `demuxers` are ffmpeg's names. None is a playlist, so a movie can name no other file. */
const MOVIES = {
  MP4: { extensions: ['mp4', 'm4v'], demuxers: ['mov'] },
  MOV: { extensions: ['mov'], demuxers: ['mov'] },
  MKV: { extensions: ['mkv'], demuxers: ['matroska'] },
  WebM: { extensions: ['webm'], demuxers: ['matroska'] },
  AVI: { extensions: ['avi'], demuxers: ['avi'] },
  MPEG: {
    extensions: ['mpg', 'mpeg', 'm2v', 'ts', 'mts', 'm2ts'],
    demuxers: ['mpeg', 'mpegvideo', 'mpegts'],
  },
  MXF: { extensions: ['mxf'], demuxers: ['mxf'] },
  DV: { extensions: ['dv'], demuxers: ['dv'] },
  Ogg: { extensions: ['ogv'], demuxers: ['ogg'] },
  FLV: { extensions: ['flv'], demuxers: ['flv'] },
  WMV: { extensions: ['wmv'], demuxers: ['asf'] },
  Y4M: { extensions: ['y4m'], demuxers: ['yuv4mpegpipe'] },
  GIF: { extensions: ['gif'], demuxers: ['gif'] },
  APNG: { extensions: ['apng'], demuxers: ['apng'] },
};

const SOUND_EXTENSIONS = /.\.(wav|wave|bwf|w64|aiff?|aifc|mp3|m4a|aac|flac|ogg|oga|opus|caf|wma)$/i;
export const SOUND_FORMATS = 'WAV, AIFF, MP3, M4A, FLAC or Ogg';
/** Beyond those that movies use. */
export const SOUND_DEMUXERS = ['wav', 'w64', 'aiff', 'mp3', 'aac', 'flac', 'caf'];

/** The two ways in which a movie's colours may be coded, where it does not say. The first is assumed. */
export const MATRICES = { bt601: 'BT.601', bt709: 'BT.709' };

export type ColourMatrix = keyof typeof MATRICES;
export type ImageFormat = keyof typeof IMAGES;
export type MediaFormat = ImageFormat | keyof typeof MOVIES;

const IMAGE_NAMES = Object.keys(IMAGES);
/** For a message: "PNG, JPEG … or WebP". */
export const IMAGE_FORMATS = `${IMAGE_NAMES.slice(0, -1).join(', ')} or ${IMAGE_NAMES.at(-1)}`;
export const MOVIE_DEMUXERS = [...new Set(Object.values(MOVIES).flatMap(({ demuxers }) => demuxers))];

const BY_EXTENSION = new Map(
  [
    ...Object.entries(IMAGES),
    ...Object.entries(MOVIES).map(([format, { extensions }]) => [format, extensions] as const),
  ].flatMap(([format, extensions]) => extensions.map((extension) => [extension, format as MediaFormat])),
);

/** What a file's name says that it is. */
export function formatOfName(name: string): MediaFormat | undefined {
  return BY_EXTENSION.get(/.\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? '');
}

export function isImageName(name: string): boolean {
  return (formatOfName(name) ?? '') in IMAGES;
}

/** A drawing program's own file often lies beside what was exported from it. */
export function isWorkingFile(name: string): boolean {
  return formatOfName(name) === 'PSD';
}

export function isSoundName(name: string): boolean {
  return SOUND_EXTENSIONS.test(name);
}

export function isZipName(name: string): boolean {
  return /.\.zip$/i.test(name);
}

export function isMovieName(name: string): boolean {
  return (formatOfName(name) ?? '') in MOVIES;
}
