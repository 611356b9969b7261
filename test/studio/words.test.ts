// What the studio says is for someone who has no terminal and opens no record by hand.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { createLot } from '../../src/main/lots/index.ts';
import { sweatbox } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';

const source = join(import.meta.dirname, '../../src');

/** These speak only in a terminal, or write files for programs and for those who check an archive by hand. */
const ELSEWHERE =
  /^(main\/(cli|doctor|desktop)\/|main\/(report\/page\/bag|packets\/folder)\.ts|common\/formats\/)/;

const JARGON = {
  'a flag': /(?<!yield) \(?--[a-z]{2}|[a-z] "--[a-z]/,
  'a command': /["'`:] ?sweatbox [a-z]|command line/,
  JSON: /[a-z,] JSON\b(?!\.)|["'`]JSON, /,
  'a file to edit': /\b(edit|in|out of) (sweatbox|item|source|film)\.json|edit \$\{\w+_FILE/,
};

const jargonIn = (text) => Object.keys(JARGON).filter((kind) => JARGON[kind].test(text));

test('no words that can reach the studio cite a flag, a command or JSON', () => {
  const found = globSync('**/*.{ts,tsx}', { cwd: source })
    .filter((path) => !ELSEWHERE.test(path.replaceAll('\\', '/')))
    .flatMap((path) => {
      const loader = path.endsWith('x') ? 'tsx' : 'ts';
      const { code } = transformSync(readFileSync(join(source, path), 'utf8'), { loader });
      return code
        .split('\n')
        .map((line) => line.replace(/\binTerminal: .*|^\s*(\/\/|\/?\*).*/, ''))
        .flatMap((line) => jargonIn(line).map((kind) => `${path} has ${kind}: ${line.trim()}`));
    });
  expect(found).toEqual([]);
  expect(jargonIn('Edit it in sweatbox.json, as JSON, or use "sweatbox lot new" with --fps')).toHaveLength(4);
});

test("only the command line adds a parser's words", async () => {
  const folder = scratch();
  const design = join(folder, 'camel.json');
  writeFileSync(design, '{\n"drawing": [],\n}');
  await expect(createLot(join(folder, 'walk'), { design })).rejects.toThrow(
    /camel\.json is damaged, or is another kind of file: it stops making sense on line 3\.$/,
  );
  const { stderr } = await sweatbox(['lot', 'new', join(folder, 'walk'), '--design', design]);
  expect(stderr).toContain('line 3. It is not valid JSON: Expected');
});

test('a picture that is given as the doodle is told what a doodle file is', async () => {
  const design = join(scratch(), 'camel.PNG');
  writeFileSync(design, Buffer.from('89504e47', 'hex'));
  await expect(createLot(join(scratch(), 'walk'), { design })).rejects.toThrow('lists the pen strokes');
});

test('a studio that is started again has the address under which the browser kept unsaved changes', async () => {
  const [folder, env] = [scratch(), { SWEATBOX_HOME: scratch() }];
  const first = await serveStudio(folder, env);
  await first.stop();
  const again = await serveStudio(folder, env);
  const beside = await serveStudio(folder, env);
  await Promise.all([again.stop(), beside.stop()]);
  expect(again.origin).toBe(first.origin);
  expect(beside.origin).not.toBe(first.origin);
});
