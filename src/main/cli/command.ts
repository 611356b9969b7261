// What every command shares: progress on stderr, cancelling with Ctrl-C, and its result on stdout.
import type { Progress, Work } from '../../common/work.ts';

export const EXIT_FAULT = 1;
export const EXIT_REFUSED = 2;
export const EXIT_CANCELLED = 130;
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export interface OutputFlags {
  json?: boolean;
}

/** Loaded only when a command runs, which keeps --help and the ledger's commands quick. */
export function product(): Promise<typeof import('./product.ts')> {
  return import('./product.ts');
}

/** Prints `value` for `--json`, and otherwise `lines` for a person. */
export function print(flags: OutputFlags, value: unknown, lines: string[]): void {
  console.log(flags.json ? JSON.stringify(value) : lines.map(printable).join('\n'));
}

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) console.error(`Warning: ${printable(warning)}`);
}

/** Users' text may hold escape codes, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, '\ufffd');
}

/** Runs a long task with progress. A signal to stop cancels it, so that it can clean up. */
export async function withProgress<T>(task: (work: Work) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  for (const signal of STOP_SIGNALS) process.on(signal, cancel);
  try {
    return await task({ signal: controller.signal, report: process.stderr.isTTY ? redraw : logEachStep() });
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, cancel);
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}

function redraw(progress: Progress): void {
  process.stderr.write(`\r\x1b[K${describe(progress).slice(0, (process.stderr.columns || 80) - 1)}`);
}

/** A log gets a line when the step changes, and one a second within a step. */
function logEachStep(): (progress: Progress) => void {
  let last = { label: '', at: 0 };
  return (progress) => {
    if (progress.label === last.label && Date.now() - last.at < 1000) return;
    last = { label: progress.label, at: Date.now() };
    console.error(describe(progress));
  };
}

function describe({ label, done, total }: Progress): string {
  return `${printable(label)}… ${total ? `${Math.floor((100 * done) / total)}%` : ''}`.trimEnd();
}

/** A path as it must be typed, so that a command that Sweatbox suggests can be pasted. */
export function quoted(path: string): string {
  if (process.platform === 'win32') return /^[\w.:\\/-]+$/.test(path) ? path : `"${path}"`;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
