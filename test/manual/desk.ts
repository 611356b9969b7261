// A folder with the files that the manual's examples name, and a shell to type them in.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { launcher } from '../support/cli.ts';
import { filmedOn, outlines } from '../support/filmed.ts';
import { paintFrames, walker } from '../support/masks.ts';
import { ffmpeg, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

export const STRIDE = upTo(18).map((frame) => 2 * frame);
const ON_TWOS = STRIDE.map((_, index) => STRIDE[index - (index % 2)]);

const movieOf = (frames, path) =>
  ffmpeg(['-framerate', '24', '-i', join(frames, '%d.png'), '-pix_fmt', 'yuv420p', path]);

export class Desk {
  static #media;
  folder = scratch();
  #bin = scratch();

  /** With walk-v1.mp4, walk-v2/ and their footage, reference.mov. */
  static async withMedia() {
    Desk.#media ??= (async () => {
      const folder = scratch();
      const paper = (pen, index) => filmedOn(pen, walker(STRIDE[index]), 0);
      await movieOf(
        paintFrames(
          STRIDE.map(() => []),
          { paper },
        ),
        join(folder, 'reference.mov'),
      );
      await movieOf(outlines(ON_TWOS), join(folder, 'walk-v1.mp4'));
      cpSync(outlines(STRIDE), join(folder, 'walk-v2'), { recursive: true });
      return folder;
    })();
    const desk = new Desk();
    desk.copy(await Desk.#media, '.');
    writeFileSync(join(desk.#bin, 'sweatbox'), `#!/bin/sh\nexec '${process.execPath}' '${launcher}' "$@"\n`, {
      mode: 0o755,
    });
    return desk;
  }

  path = (name) => join(this.folder, name);

  copy(from, to) {
    cpSync(from.startsWith('/') ? from : this.path(from), this.path(to), { recursive: true });
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  /** A lot of those three, with the takes v1 and v2. */
  async makeLot(name = 'shots/walk') {
    const { lot } = await createLot(this.path(name), { source: this.path('reference.mov'), matched: true });
    const author = 'Author A';
    await addTake(lot, { name: 'v1', media: this.path('walk-v1.mp4'), author });
    await addTake(lot, { name: 'v2', media: this.path('walk-v2'), author, parent: 'v1', keys: [0, 8, 16] });
    return lot;
  }

  /** Runs one line. A studio is left running until `whileServing` is done, and then gets its Ctrl-C. */
  async type(line, { cwd = '.', input = '', env, whileServing } = {}) {
    const PATH = this.#bin + delimiter + process.env.PATH;
    const own = { PATH, HOME: this.folder, DISPLAY: '', WAYLAND_DISPLAY: '' };
    const child = spawn('bash', ['-c', line], {
      cwd: this.path(cwd),
      env: { ...process.env, ...own, ...env },
    });
    child.stdin.on('error', () => {}).end(input);
    let output = '';
    const serving = Promise.withResolvers();
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const [, url] = /The studio is at (\S+)\s/.exec(output) ?? [];
        if (url) serving.resolve(url);
      });
    }
    const closed = once(child, 'close');
    const url = await Promise.race([serving.promise, closed.then(() => null)]);
    if (url) await whileServing(url).finally(() => child.kill('SIGINT'));
    const [code] = await closed;
    return { code, output };
  }
}
