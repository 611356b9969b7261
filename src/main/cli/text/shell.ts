/** A path as it must be typed, so that a command that Sweatbox suggests can be pasted. */
export function quoted(path: string): string {
  if (process.platform === 'win32') return /^[\w.:\\/-]+$/.test(path) ? path : `"${path}"`;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}
