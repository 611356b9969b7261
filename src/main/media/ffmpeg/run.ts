// The one place that starts ffmpeg.

import { type ChildProcess, execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants, setPriority } from 'node:os';
import { basename, resolve } from 'node:path';
import type { Writable } from 'node:stream';
import { promisify } from 'node:util';
import type { FfmpegCommand } from 'fluent-ffmpeg';
import { Refusal } from '../../../common/refusal.ts';
import { hasCode, hasLowPriority, unpacked } from '../../system/index.ts';
import { complaintFinder, ffmpegSaid } from './log.ts';

export interface Input {
  options: string[];
  /** An absolute path, or bytes to pipe in. Each chunk is sent before the next is asked for. */
  from: string | AsyncIterable<Uint8Array>;
}

export interface Output {
  options: string[];
  /** An absolute path, which is overwritten; a stream, which is left open; or null to discard it. */
  to: string | Writable | null;
}

export interface FfmpegRun {
  inputs: Input[];
  outputs: Output[];
  cwd?: string;
  signal?: AbortSignal;
  onLine?: (line: string) => void;
  /** Told now and then how many frames have been written. */
  onFrames?: (count: number) => void;
}

export interface FfmpegOutcome {
  succeeded: boolean;
  /** The first warnings and errors that ffmpeg logged. It exits with 0 after many of them. */
  complaints: string[];
}

const LOGGING = ['-hide_banner', '-nostdin', '-loglevel', 'level+info', '-nostats', '-progress', 'pipe:2'];
/** No title or tag of an input may reach an output: it could tell a critic which take is which. */
const EVERY_OUTPUT = ['-y', '-map_metadata', '-1', '-map_chapters', '-1'];
const COMPLAINTS_KEPT = 50;

const running = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

/** FFMPEG_PATH, else the copy that comes with Sweatbox, else the one on PATH. */
export function ffmpegPath(): string {
  const path = process.env.FFMPEG_PATH || bundledFfmpeg() || 'ffmpeg';
  // Some runs have a working folder of their own.
  return path === basename(path) ? path : resolve(path);
}

/** As ffmpeg gives it, such as "5.1.2" or "N-118000-g1a2b3c4". */
export async function ffmpegVersion(): Promise<string> {
  const { stdout } = await promisify(execFile)(ffmpegPath(), ['-version']).catch(() => ({ stdout: '' }));
  const [, version] = /^ffmpeg version (\S+)/.exec(stdout) ?? [];
  if (version) return version;
  throw missingFfmpeg();
}

/** Settles only once the process has gone, so that a caller can remove its files. */
export async function runFfmpeg({
  inputs,
  outputs,
  cwd,
  signal,
  onLine,
  onFrames,
}: FfmpegRun): Promise<FfmpegOutcome> {
  const command = await newCommand(cwd);
  signal?.throwIfAborted();
  const complaints: string[] = [];
  for (const { from, options } of inputs) {
    const source = typeof from === 'string' ? `file:${from}` : 'pipe:0';
    // Options that are passed one by one are never split at spaces.
    command.input(source).inputOptions(...LOGGING, ...options);
  }
  for (const { to, options } of outputs) {
    const target = typeof to === 'string' ? `file:${to}` : (to ?? '-');
    command.output(target, { end: false }).outputOptions(...EVERY_OUTPUT, ...options);
  }
  const isComplaint = complaintFinder();
  command.on('stderr', (line: string) => {
    const frames = /^frame=(\d+)$/.exec(line);
    if (frames) onFrames?.(Number(frames[1]));
    if (isComplaint(line) && complaints.length < COMPLAINTS_KEPT) complaints.push(line);
    onLine?.(line);
  });
  const child = await start(command);
  if (hasLowPriority()) giveWay(child);
  const feed = inputs.map(({ from }) => from).find((from) => typeof from !== 'string');
  const succeeded = await supervise(child, feed, signal);
  signal?.throwIfAborted();
  refuseMachineFaults(complaints, outputs);
  return { succeeded, complaints };
}

async function newCommand(cwd: string | undefined): Promise<FfmpegCommand> {
  const { default: fluent } = await import('fluent-ffmpeg');
  // fluent-ffmpeg would first run ffmpeg twice to list its formats and encoders, and misreads newer lists.
  return Object.assign(fluent({ cwd, stdoutLines: 1 }).setFfmpegPath(ffmpegPath()), {
    _checkCapabilities: (done: () => void) => done(),
    availableEncoders: (done: (error: null, encoders: object) => void) => done(null, {}),
  });
}

function start(command: FfmpegCommand): Promise<ChildProcess> {
  return new Promise((resolve, reject) => {
    command.on('error', reject);
    command.on('start', () => {
      const child = (command as FfmpegCommand & { ffmpegProc: ChildProcess }).ffmpegProc;
      // fluent-ffmpeg's own listener throws when the program cannot be started.
      child.removeAllListeners('error');
      child.on('error', (error) => reject(hasCode(error, 'ENOENT', 'EACCES') ? missingFfmpeg() : error));
      child.on('spawn', () => resolve(child));
    });
    command.run();
  });
}

function giveWay({ pid }: ChildProcess): void {
  try {
    setPriority(pid as number, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It has ended already, or Sweatbox itself runs at a lower priority than that.
  }
}

async function supervise(
  child: ChildProcess,
  feed: AsyncIterable<Uint8Array> | undefined,
  signal: AbortSignal | undefined,
): Promise<boolean> {
  const closed = new Promise((resolve) => child.on('close', resolve));
  const stop = (): void => {
    child.kill('SIGKILL');
    child.stdout?.destroy();
  };
  running.add(child);
  signal?.addEventListener('abort', stop);
  try {
    if (signal?.aborted) stop();
    else if (feed) await send(feed, child.stdin as Writable);
    return (await closed) === 0;
  } catch (error) {
    stop();
    await closed;
    throw error;
  } finally {
    signal?.removeEventListener('abort', stop);
    running.delete(child);
  }
}

/** A broken pipe means that ffmpeg has stopped, and its exit code and log say why. */
async function send(chunks: AsyncIterable<Uint8Array>, pipe: Writable): Promise<void> {
  pipe.on('error', () => {});
  for await (const chunk of chunks) {
    if (await new Promise((resolve) => pipe.write(chunk, resolve))) return;
  }
  pipe.end();
}

/** These would otherwise be blamed on the user's media. */
function refuseMachineFaults(complaints: string[], outputs: Output[]): void {
  if (complaints.some((line) => line.includes('No space left on device'))) {
    const path = outputs.find(({ to }) => typeof to === 'string')?.to;
    throw Object.assign(new Error('The disk is full.'), { code: 'ENOSPC', path });
  }
  const lacks = complaints.filter((line) =>
    /Unrecognized option|No such filter|Unknown (en|de)coder/.test(line),
  );
  if (lacks.length === 0) return;
  throw new Refusal(
    `"${ffmpegPath()}" lacks something that Sweatbox needs. ` +
      'Install a full build of ffmpeg 5.1 or later, or set FFMPEG_PATH to one.',
    ffmpegSaid(lacks),
  );
}

function bundledFfmpeg(): string | null {
  try {
    const packed: string | null = createRequire(import.meta.url)('ffmpeg-static');
    return packed && existsSync(unpacked(packed)) ? unpacked(packed) : null;
  } catch (error) {
    if (hasCode(error, 'MODULE_NOT_FOUND')) return null;
    throw error;
  }
}

function missingFfmpeg(): Refusal {
  return new Refusal(
    `ffmpeg could not be started as "${ffmpegPath()}". Install ffmpeg 5.1 or later, or set FFMPEG_PATH to it.`,
  );
}
