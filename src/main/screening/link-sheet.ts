// Everyone's name and QR code on a page, to print and cut up.
import { raw } from 'hono/html';
import { renderSVG } from 'uqr';
import { SHEET_ADVICE } from '../../common/review/screening-words.ts';
import { html } from '../report/page/markup.ts';
import { PRIVATE } from '../system/durable.ts';
import { exportFile } from '../system/exports.ts';

export interface NamedLink {
  name: string;
  url: string;
}

const STYLE = `
body { margin: 1cm; background: white; color: black; font: 11pt system-ui, sans-serif; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(5.5cm, 1fr)); }
section { padding: 0.4cm; border: 1px dashed #888; text-align: center; overflow-wrap: anywhere; break-inside: avoid; }
h2 { margin: 0; font-size: 13pt; }
svg { width: 4.5cm; }
a { display: block; color: inherit; font-size: 7pt; }`;

export async function saveLinkSheet(title: string, links: NamedLink[], path: string): Promise<void> {
  const cards = links.map(
    ({ name, url }) =>
      html`<section><h2 dir="auto">${name}</h2>${raw(renderSVG(url, { border: 4 }))}<a href="${url}">${url}</a></section>\n`,
  );
  const page = await html`<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(STYLE)}</style>
<h1 dir="auto">${title}</h1>
<p>${SHEET_ADVICE}</p>
<main>${cards}</main>
</html>
`;
  await exportFile(path, page.toString(), { mode: PRIVATE });
}
