// A packet as one HTML file: the critic's page, as it was built for serving, with all that it needs inside it.
import { hash } from 'node:crypto';
import { createReadStream, readFileSync } from 'node:fs';
import { CONTENTS_ELEMENT, type PacketContents, stripElement } from '../../../common/review/packets.ts';
import type { Work } from '../../../common/work.ts';
import { exportFile } from '../../system/exports.ts';
import { installedPath } from '../../system/places.ts';

/** The program replaces this. It is no <noscript>, since it must also stay up when the file is cut short. */
const UNTIL_IT_RUNS = `<main class="note">
<h1>Blind review</h1>
<p>The review is opening. If this message stays, it cannot run here.</p>
<p class="quiet"><b>In a preview</b> in mail, chat or a shared drive: download the file, then open it in a web browser.</p>
<p class="quiet"><b>On an iPhone or iPad</b>, which will not run a saved page: open the file on a computer, or ask whoever sent it for a link.</p>
<p class="quiet"><b>In a web browser</b>: switch JavaScript on. If it is on, the file was cut short, so ask for it again.</p>
</main>`;

export function writePage(
  path: string,
  contents: PacketContents,
  strips: string[],
  work: Work,
): Promise<void> {
  return exportFile(path, pageOf(contents, strips, work), { signal: work.signal });
}

async function* pageOf(contents: PacketContents, strips: string[], { report }: Work): AsyncGenerator<string> {
  const { script, style, icon } = builtPage();
  const allow = (text: string): string => `'sha256-${hash('sha256', text, 'base64')}'`;
  const policy = `default-src 'none'; script-src ${allow(script)}; style-src ${allow(style)}; font-src data:; img-src data: blob:; media-src blob:; base-uri 'none'; form-action 'none'`;
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<meta name="robots" content="noindex">
<title>Blind review · Sweatbox</title>
<link rel="icon" href="${icon}">
<style>${style}</style>
</head>
<body>
<div id="root">${UNTIL_IT_RUNS}</div>
<script type="application/json" id="${CONTENTS_ELEMENT}">${JSON.stringify(contents).replaceAll('<', '\\u003c')}</script>
`;
  for (const [index, strip] of strips.entries()) {
    report?.({ label: 'Writing the packet', done: index, total: strips.length });
    yield `<script type="application/octet-stream" id="${stripElement(index)}">`;
    yield* createReadStream(strip, { encoding: 'base64', highWaterMark: 1 << 20 });
    yield '</script>\n';
  }
  // Last, so that it runs only if every strip has arrived.
  yield `<script type="module">${script}</script>\n</body>\n</html>\n`;
}

function builtPage(): { script: string; style: string; icon: string } {
  const built = (name: string, encoding: BufferEncoding = 'utf8'): string =>
    readFileSync(installedPath('dist/pages/critic', name), encoding);
  const index = built('index.html');
  const linked = (extension: string): string => String(index.match(`assets/[\\w-]+\\.${extension}`));
  return {
    // Either would end or unsettle the element that holds the script.
    script: built(linked('js')).replace(/<(?=\/script|!--)/gi, '\\x3c'),
    style: built(linked('css')).replace(
      /\.\/([\w-]+\.woff2)/g,
      (_, font) => `data:font/woff2;base64,${built(`assets/${font}`, 'base64')}`,
    ),
    icon: `data:image/svg+xml;base64,${built(linked('svg'), 'base64')}`,
  };
}
