import { hash } from 'node:crypto';
import { html, raw } from 'hono/html';

interface Shell {
  title: string;
  style: string;
  /** It comes last, so it runs only if the whole page has arrived. */
  script?: string;
  /** Directives for what it may load. Nothing else can load or run, but for its own style and script. */
  allow?: string[];
  /** Markup. */
  head?: string;
}

/** What goes before and after the body of a page that is opened from a disk. A large body can be streamed between. */
export function pageShell({ title, style, script, allow = [], head }: Shell): [start: string, end: string] {
  const only = (text: string): string => `'sha256-${hash('sha256', text, 'base64')}'`;
  const policy = [
    "default-src 'none'",
    ...allow,
    `style-src ${only(style)}`,
    ...(script ? [`script-src ${only(script)}`] : []),
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const start = html`<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
${raw(head ?? '')}
<meta http-equiv="Content-Security-Policy" content="${raw(policy.join('; '))}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(style)}</style>
</head>
<body>
`;
  return [String(start), `${script ? `<script type="module">${script}</script>\n` : ''}</body>\n</html>\n`];
}
