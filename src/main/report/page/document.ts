import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { html, raw } from 'hono/html';
import manifest from '../../../../package.json' with { type: 'json' };
import { installedPath } from '../../system/index.ts';
import { type Markable, moment } from './markup.ts';

/** By this, an earlier report is told from someone's own page. */
export const GENERATOR = '<meta name="generator" content="Sweatbox">';

const STYLES = ['page.css', 'pictures.css', 'lists.css', 'phone-and-paper.css'];

/** To some browsers, no file on a disk is of the same origin as another. */
const MEDIA_SOURCES = { beside: "'self' file:", inside: 'data:' };

export async function renderDocument(
  title: string,
  body: Markable,
  mediaLies: keyof typeof MEDIA_SOURCES,
): Promise<string> {
  const style = (await Promise.all(STYLES.map(readAsset))).join('\n');
  const script = await readAsset('step.js');
  const policy = [
    "default-src 'none'",
    `img-src ${MEDIA_SOURCES[mediaLies]}`,
    `media-src ${MEDIA_SOURCES[mediaLies]}`,
    `style-src ${allowing(style)}`,
    `script-src ${allowing(script)}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const page = await html`<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
${raw(GENERATOR)}
<meta http-equiv="Content-Security-Policy" content="${raw(policy.join('; '))}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(style)}</style>
</head>
<body>
<main>${body}</main>
<footer class="quiet">
Written by Sweatbox ${manifest.version} on ${moment(new Date().toISOString())}. This page is for reading: the lot's own
files are the record. It needs no network, and no program but a browser.
</footer>
<script type="module">${raw(script)}</script>
</body>
</html>
`;
  return page.toString();
}

/** A browser hashes the text with plain line ends, whichever a checkout gave it. */
async function readAsset(name: string): Promise<string> {
  return (await readFile(installedPath('assets/report', name), 'utf8')).replaceAll('\r\n', '\n');
}

function allowing(text: string): string {
  return `'sha256-${hash('sha256', text, 'base64')}'`;
}
