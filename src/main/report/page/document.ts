import { readFile } from 'node:fs/promises';
import { html } from 'hono/html';
import manifest from '../../../../package.json' with { type: 'json' };
import { installedPath, pageShell } from '../../system/index.ts';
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
  const allow = ['img-src', 'media-src'].map((kind) => `${kind} ${MEDIA_SOURCES[mediaLies]}`);
  const [start, end] = pageShell({ title, style, script, allow, head: GENERATOR });
  const page = await html`<main>${body}</main>
<footer class="quiet">
Written by Sweatbox ${manifest.version} on ${moment(new Date().toISOString())}. This page is for reading: the lot's own
files are the record. It needs no network, and no program but a browser.
</footer>
`;
  return start + page + end;
}

/** A browser hashes the text with plain line ends, whichever a checkout gave it. */
async function readAsset(name: string): Promise<string> {
  return (await readFile(installedPath('assets/report', name), 'utf8')).replaceAll('\r\n', '\n');
}
