// Writes dist/THIRD-PARTY-LICENSES.txt, for every package that Sweatbox loads or that its pages are built from.
import { existsSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rolldown } from 'vite';
import lock from '../package-lock.json' with { type: 'json' };
import { BUNDLED, root } from './bundles.ts';

const PREFACE = `Sweatbox is under the MIT licence. It comes with the software below, each under its own.

The desktop app is built on Electron and Chromium, whose licences are LICENSE.electron.txt and
LICENSES.chromium.html, in the app's folder.

Where ffmpeg-static is listed, the app holds an ffmpeg under the GNU GPL, version 3, which it runs as a
separate program. libvips, and some of the libraries built into it, are under the GNU LGPL, version 3. Both
are kept in app.asar.unpacked, where you can replace them. Their sources are at https://ffmpeg.org and
https://github.com/lovell/sharp-libvips, and their licences at https://www.gnu.org/licenses.`;

const LICENCE_FILES = '*{LICEN[CS]E,[Ll]icen[cs]e,NOTICE,Notices,COPYING}*';
/** These builds name what they hold, and its licences, in a README. */
const DESCRIBED_IN_README = /sharp-libvips|sharp-win32|ffmpeg-static/;

export function writeLicences(pages: Rolldown.RolldownOutput[]): void {
  const loaded = Object.entries(lock.packages).flatMap(([folder, entry]) => ('dev' in entry ? [] : folder));
  const bundled = pages
    .flatMap(({ output }) => output)
    .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : file.originalFileNames))
    .flatMap((path) => /node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const inWorkers = Object.keys(BUNDLED).map((name) => `node_modules/${name}`);
  const folders = [...new Set([...loaded, ...bundled, ...inWorkers])].filter(
    (folder) => folder && existsSync(join(root, folder)),
  );
  const notices = new Set(folders.map((folder) => noticeOf(join(root, folder))).sort());
  writeFileSync(
    join(root, 'dist/THIRD-PARTY-LICENSES.txt'),
    [PREFACE, ...notices].join(`\n\n${'='.repeat(79)}\n`),
  );
}

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license = 'see below' } = JSON.parse(read('package.json'));
  const patterns = [LICENCE_FILES, ...(DESCRIBED_IN_README.test(name) ? ['{README.md,*.README}'] : [])];
  const files = globSync(patterns, { cwd: folder, withFileTypes: true }).filter((entry) => entry.isFile());
  return [`${name} ${version} (${license})`, ...files.map((entry) => read(entry.name))].join('\n\n');
}
