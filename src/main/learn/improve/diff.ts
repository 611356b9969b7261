import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';

/** For `git apply` or `patch -p1`. A null `before` makes the file. */
export function unifiedDiff(file: string, before: string | null, after: string): string {
  const oldName = before === null ? '/dev/null' : `a/${file}`;
  // An empty date leaves a tab after each name, without which `patch` would end it at its first space.
  const date = file.includes(' ') ? '' : undefined;
  return createTwoFilesPatch(oldName, `b/${file}`, before ?? '', after, date, date, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
}
