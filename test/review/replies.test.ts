import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/common/refusal.ts';
import { REPLY_BEGINS, REPLY_ENDS, replyText } from '../../src/common/review/packets.ts';
import { MAX_REPLY_BYTES, verdictsIn } from '../../src/main/packets/replies.ts';

const RUNS = { seed: 7, numRuns: 80 };
const verdicts = fc.uniqueArray(fc.string({ unit: 'grapheme', maxLength: 80 }), {
  minLength: 1,
  maxLength: 4,
});
const read = (text, encoding) => verdictsIn(Buffer.from(text, encoding)).verdicts.map(String);

const wrap = (text, width) =>
  text.replace(/^SWEATBOX.*|.+/gm, (line) =>
    line.startsWith('SWEATBOX ')
      ? line.replace(' ', '\n')
      : line.match(new RegExp(`.{1,${width}}`, 'g')).join('\n'),
  );
const MANGLINGS = [
  (text) => text.replaceAll('\n', ' '),
  (text) => text.replace(/^/gm, '> '),
  (text) => `“${text}”`,
  (text) => `\`\`\`\n${text}\`\`\``,
  (text) => `Voilà, my verdicts:\n\n${text}\nSent from a phone`,
  (text) => `${text}\nOn Monday, Critic 1 wrote:\n${text}`,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => text.replaceAll(' ', '\u00a0'),
  (text) => `\ufeff${text}`,
];

test('the text survives whatever mail and chat do around it', async () => {
  const property = fc.asyncProperty(
    verdicts,
    fc.integer({ min: 10, max: 80 }),
    fc.subarray(MANGLINGS),
    async (sent, width, manglings) => {
      const text = manglings.reduce((each, mangle) => mangle(each), wrap(await replyText(sent), width));
      expect(read(text)).toEqual(sent);
    },
  );
  await fc.assert(property, RUNS);
  expect(read(`Voilà\n${await replyText(['é'])}`, 'latin1')).toEqual(['é']);
});

test('no cut or change gives other verdicts', async () => {
  let refused = 0;
  const edit = fc.tuple(fc.nat(), fc.integer({ min: 0, max: 70 }), fc.constantFrom('', 'x', 'Q9'));
  const property = fc.asyncProperty(verdicts, edit, async (sent, [at, length, inserted]) => {
    const text = await replyText(sent);
    const edited = text.slice(0, at % text.length) + inserted + text.slice((at % text.length) + length);
    try {
      expect(read(edited)).toEqual(sent);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused++;
    }
  });
  await fc.assert(property, RUNS);
  expect(refused).toBeGreaterThan(RUNS.numRuns * 0.8);
});

test('what is wrong with a text is named', async () => {
  const text = await replyText(['{}']);
  const swollen = gzipSync(Buffer.alloc(MAX_REPLY_BYTES + 1), { level: 1 }).toString('base64');
  expect(() => read(text.slice(0, -30))).toThrow('cut short');
  expect(() => read(text.slice(30))).toThrow('beginning is missing');
  expect(() => read('Looks good to me')).toThrow('holds no verdict');
  expect(() => read(`${REPLY_BEGINS} ${swollen} ${REPLY_ENDS}`)).toThrow(Refusal);
});

test("a model's answer is taken from its fence, or whole", () => {
  expect(read('Here it is:\r\n```json\r\n{"a": 1}\r\n```\r\nDone.')).toEqual(['{"a": 1}\r\n']);
  expect(read('\ufeff {"a": "```"}')).toEqual(['\ufeff {"a": "```"}']);
});
