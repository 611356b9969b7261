// Adds to a list in a JSON object's text, and leaves every other byte as its author typed it. Pure.

const TOKEN = /"(?:[^"\\]|\\.)*"(\s*:)?|[[\]{}]/g;

/** `text` must be a valid object, in which `field` is a list or absent. */
export function withItem(text: string, field: string, item: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const onLine = (json: string, depth: number): string =>
    `\n${json}`.replaceAll('\n', newline + indent.repeat(depth));
  const json = JSON.stringify(item, null, indent);
  const listEnd = endOfList(text, field);
  const end = listEnd ?? text.lastIndexOf('}');
  const head = text.slice(0, end).trimEnd();
  const gap = text.slice(head.length, end);
  const comma = /[[{]$/.test(head) ? '' : ',';
  const closing = (depth: number): string => (gap.includes('\n') ? gap : onLine('', depth)) + text.slice(end);
  const isShort = typeof item === 'string';
  if (listEnd === undefined) {
    const list = JSON.stringify([item], null, isShort ? undefined : indent);
    return head + comma + onLine(`"${field}": ${list}`, 1) + closing(0);
  }
  if (isShort && !gap.includes('\n')) return head + (comma && ', ') + json + text.slice(head.length);
  return head + comma + onLine(json, 2) + closing(1);
}

/** Of a repeated field, the last counts. */
function endOfList(text: string, field: string): number | undefined {
  let [depth, isWanted] = [0, false];
  let end: number | undefined;
  for (const { 0: token, 1: colon, index } of text.matchAll(TOKEN)) {
    if (colon && depth === 1) isWanted = JSON.parse(token.slice(0, -colon.length)) === field;
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (token === ']' && depth === 1 && isWanted) end = index;
  }
  return end;
}
