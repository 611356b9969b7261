// Critics who answer a packet's page without a browser.
import { readFileSync } from 'node:fs';
import { replyText } from '../../src/common/review/packets.ts';
import { verdictBytes } from './verdicts.ts';

export function contentsOf(page) {
  return JSON.parse(/id="packet">(.*?)<\/script>/.exec(readFileSync(page, 'utf8'))[1]);
}

/** The text of a verdict for each of the page's trials. `opinion` may be a function of the trial's brief. */
export function verdictsFor(page, opinion = {}) {
  const { id, name, trials } = contentsOf(page);
  return trials.map(({ brief, strip_sha256 }) =>
    String(
      verdictBytes(brief, {
        name: name ?? undefined,
        packet: { id, strip_sha256 },
        ...(opinion instanceof Function ? opinion(brief) : opinion),
      }),
    ),
  );
}

/** The file that the page would save, as `importVerdicts` takes it. */
export async function replyOf(verdicts, name = 'verdicts.txt') {
  return { name, bytes: Buffer.from(await replyText(verdicts)) };
}
