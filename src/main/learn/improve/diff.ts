const CONTEXT = 3;

/** A unified diff of one run of changed lines, for `git apply` or `patch -p1`. A null `before` makes the file. */
export function unifiedDiff(file: string, before: string | null, after: string): string {
  const [old, next] = [linesOf(before ?? ''), linesOf(after)];
  const most = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === next[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  const above = old.slice(Math.max(0, head - CONTEXT), head);
  const below = old.slice(old.length - tail).slice(0, CONTEXT);
  const [removed, added] = [old.slice(head, old.length - tail), next.slice(head, next.length - tail)];
  const range = (changed: string[]): string => {
    const length = above.length + changed.length + below.length;
    return `${length === 0 ? 0 : head - above.length + 1},${length}`;
  };
  return [
    `--- ${before === null ? '/dev/null' : quoted(`a/${file}`)}\n`,
    `+++ ${quoted(`b/${file}`)}\n`,
    `@@ -${range(removed)} +${range(added)} @@\n`,
    ...marked(' ', above),
    ...marked('-', removed),
    ...marked('+', added),
    ...marked(' ', below),
  ].join('');
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function marked(sign: string, lines: string[]): string[] {
  return lines.map((line) => sign + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`));
}

/** Without quotes, `patch` would end the name at its first space. */
function quoted(name: string): string {
  return /[\s"\\]/.test(name) ? JSON.stringify(name) : name;
}
