// What Sweatbox needs of a machine, and whether this one has it.

import { existsSync } from 'node:fs';
import { mkdir, mkdtempDisposable, open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import manifest from '../../../package.json' with { type: 'json' };
import { Refusal } from '../../common/refusal.ts';
import { counted } from '../../common/words.ts';
import {
  cachePath,
  findBrowser,
  findElectron,
  hasDisplay,
  homePath,
  installCommand,
  installedPath,
  nameFile,
  onPath,
  requireHome,
  terminalMessage,
} from '../system/index.ts';

export interface Checked {
  id: string;
  name: string;
  /** Sweatbox works without a thing that is `absent`, and not with one that is `broken`. */
  status: 'ok' | 'absent' | 'broken';
  found: string;
  remedy: string | null;
}

interface Diagnosis {
  ok: boolean;
  checks: Checked[];
}

interface MachineCheck {
  id: string;
  name: string;
  /** What is lost without it, for a thing that Sweatbox can do without. */
  without?: string;
  /** Resolves to what was found, and rejects with what is wrong. */
  look: () => Promise<string>;
  remedy: () => string;
}

const REINSTALL = 'Install Sweatbox again, with Node 20.19 or later, and without --omit=optional.';
const ELSEWHERE = 'SWEATBOX_HOME to a folder of your own, on a disk of this machine.';

const CHECKS: MachineCheck[] = [
  {
    id: 'sweatbox',
    name: 'Sweatbox',
    look: lookAtInstallation,
    remedy: () => 'In a clone, run: npm run build. Otherwise install Sweatbox again.',
  },
  { id: 'libraries', name: 'Libraries', look: tryLibraries, remedy: () => REINSTALL },
  {
    id: 'ffmpeg',
    name: 'ffmpeg',
    look: tryFfmpeg,
    remedy: () => (process.env.FFMPEG_PATH ? 'Correct FFMPEG_PATH, or unset it.' : install('ffmpeg')),
  },
  {
    id: 'home',
    name: 'Home',
    look: tryHome,
    remedy: () => `Mend or move away what is named. Or set ${ELSEWHERE}`,
  },
  {
    id: 'cache',
    name: 'Cache',
    look: () => tryWriting(cachePath()),
    // What keeps the cache from being made may be a file of the user's.
    remedy: () =>
      existsSync(cachePath())
        ? `Delete ${cachePath()}, which loses nothing. Or set ${ELSEWHERE}`
        : `Set ${ELSEWHERE}`,
  },
  {
    id: 'window',
    name: 'Window',
    without: 'The studio opens in your browser instead.',
    look: lookForElectron,
    remedy: () =>
      hasDisplay()
        ? `Where Sweatbox is installed, run: npm install --no-save electron@${manifest.devDependencies.electron.slice(1)} && npx install-electron`
        : 'For a window, start Sweatbox from a desktop.',
  },
  {
    id: 'browser',
    name: 'Chromium',
    without: "The test of the critic's page is not run.",
    look: async () => findBrowser() ?? lacking('No Chromium, Chrome or Edge was found.'),
    remedy: () => install('Chromium'),
  },
  {
    id: 'classifier',
    name: 'Classifier',
    without: 'The tests that recognise a doodle are not run.',
    look: lookAtModels,
    remedy: () => 'Run: sweatbox model add',
  },
  {
    id: 'subject',
    name: 'Subject',
    without: 'A subject cannot be followed from a click.',
    look: async () => (await import('../subject/index.ts')).tryModel(),
    remedy: () => 'Run: sweatbox subject --download',
  },
];

export async function diagnose(): Promise<Diagnosis> {
  const checks = await Promise.all(CHECKS.map(run));
  return { ok: checks.every(({ status }) => status !== 'broken'), checks };
}

export function describeDiagnosis({ checks }: Diagnosis): string {
  const broken = checks.filter(({ status }) => status === 'broken').map(({ name }) => name);
  return broken.length === 0 ? 'Sweatbox is ready.' : `To mend: ${broken.join(', ')}.`;
}

async function run({ id, name, without, look, remedy }: MachineCheck): Promise<Checked> {
  try {
    return { id, name, status: 'ok', found: await look(), remedy: null };
  } catch (error) {
    // A library that cannot load explains itself at length, and its first line says enough.
    const cause = terminalMessage(error) ?? (error as Error).message.split('\n')[0];
    const found = [cause, without].filter(Boolean).join(' ');
    return { id, name, status: without ? 'absent' : 'broken', found, remedy: remedy() };
  }
}

/**
 * What Sweatbox needs of a machine. Each check uses the thing for real, and loads it only then, so that
 * whatever is broken cannot keep the others from being reported.
 */
async function lookAtInstallation(): Promise<string> {
  const built = ['pages/studio/index.html', 'pages/critic/index.html', 'workers'];
  const missing = built.map((part) => installedPath('dist', part)).find((path) => !existsSync(path));
  if (missing) lacking(`${missing} is missing.`);
  return `${manifest.version} on Node ${process.versions.node}, in ${installedPath()}`;
}

async function tryLibraries(): Promise<string> {
  const { default: Database } = await import('better-sqlite3');
  const database = new Database(':memory:');
  const sqlite = database.prepare('select sqlite_version()').pluck().get();
  database.close();
  const { createCanvas } = await import('@napi-rs/canvas');
  const { default: sharp } = await import('sharp');
  await sharp(createCanvas(2, 2).toBuffer('image/png')).raw().toBuffer();
  const { default: koffi } = await import('koffi');
  return `SQLite ${sqlite}, libvips ${sharp.versions.vips}, Skia, Koffi ${koffi.version}`;
}

/** Encodes two frames as it would a strip. */
async function tryFfmpeg(): Promise<string> {
  const { ffmpegPath, ffmpegVersion } = await import('../media/index.ts');
  const { STRIP_FORMAT, TAG_BT709, writeMp4 } = await import('../media/index.ts');
  const { rawInput } = await import('../media/index.ts');
  const version = await ffmpegVersion();
  await using folder = await mkdtempDisposable(join(tmpdir(), 'sweatbox-doctor-'));
  const to = join(folder.path, 'strip.mp4');
  const from = Readable.from([Buffer.alloc(2 * 4 * 16 * 16)]);
  const inputs = [{ from, options: rawInput('rgb0', { width: 16, height: 16 }) }];
  await writeMp4({ inputs, outputs: [{ to, options: ['-vf', TAG_BT709, ...STRIP_FORMAT] }] }, to, 2);
  return `${version}, at ${onPath(ffmpegPath())}`;
}

async function tryHome(): Promise<string> {
  requireHome();
  await tryWriting(homePath());
  await (await import('../lots/index.ts')).recentFolders();
  const key = await (await import('../system/index.ts')).publicKeyIfMade();
  return `${homePath()}, ${key ? `with the signing key ${key}` : 'with no signing key until one is needed'}`;
}

async function tryWriting(folder: string): Promise<string> {
  await mkdir(folder, { recursive: true });
  await using trial = await mkdtempDisposable(join(folder, '.doctor-'));
  await using file = await open(join(trial.path, 'lock'), 'w');
  const { withFileLock } = await import('../system/index.ts');
  await withFileLock(file, 'exclusive', () => file.writeFile('written'), folder).catch((error) =>
    Promise.reject(nameFile(error, folder)),
  );
  return folder;
}

async function lookForElectron(): Promise<string> {
  if (process.versions.electron) return `Electron ${process.versions.electron}`;
  if (!hasDisplay()) lacking('There is no display.');
  return findElectron() ?? lacking('Electron is not downloaded.');
}

async function lookAtModels(): Promise<string> {
  const model = (await (await import('../doodles/index.ts')).listModels()).find((each) => each.in_use);
  return model ? `${model.name}, with ${counted(model.labels, 'label')}` : lacking('None has been added.');
}

function install(program: 'ffmpeg' | 'Chromium'): string {
  const command = installCommand(program);
  return command ? `Run: ${command}` : `Install ${program}, and put it on PATH.`;
}

function lacking(cause: string): never {
  throw new Refusal(cause);
}
