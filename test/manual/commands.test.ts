// Types each page's commands into a shell, in order and as they are written.
import { expect, test } from 'vitest';
import { Desk } from './desk.ts';
import { commandsIn, PAGES } from './pages.ts';
import { SCENES } from './scenes.ts';

/** test/setup/install.test.ts runs these in a clone of its own, but for `npm test`, which is this. */
const isForNpm = (line) => line.startsWith('npm ');

const ALWAYS_RUN = [
  'docs/install.md',
  'docs/guides/animator.md',
  'docs/command-line.md',
  'docs/guides/archivist.md',
];

const examples = PAGES.map((page) => ({
  page,
  title: ALWAYS_RUN.includes(page) ? page : `${page} @long`,
  lines: commandsIn(page).filter((line) => !isForNpm(line)),
})).filter(({ lines }) => lines.length > 0);

test.runIf(process.platform === 'linux').each(examples.map((example) => [example.title, example]))(
  '%s',
  { timeout: 300_000 },
  async (_, { page, lines }) => {
    const desk = await Desk.withMedia();
    const cues = Object.entries((await SCENES[page]?.(desk)) ?? {});
    const whileServing = async (url) => expect((await fetch(`${url}api/folder`)).status).toBe(200);
    for (const line of lines) {
      const how = await cues.find(([start]) => line.startsWith(start))?.[1]();
      if (how?.skip) continue;
      const { code, output } = await desk.type(line, { ...how, whileServing });
      // A take may fail a test, which is the command at work.
      const isFinding = code === 1 && line.startsWith('sweatbox test') && /fail/i.test(output);
      expect(isFinding ? 0 : code, `${line}\n${output}`).toBe(0);
    }
  },
);
