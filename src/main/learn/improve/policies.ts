// A lesson as a change to each sweatbox.json under a folder.
import { join } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { POLICY_FILE, parsePolicy } from '../../lots/index.ts';
import {
  formatJson,
  oneAtATime,
  pathInside,
  portablePath,
  readSmallFile,
  replaceFile,
  unlessMissing,
} from '../../system/index.ts';
import type { Lesson } from './lessons.ts';
import { adviceOf } from './wording.ts';

interface Edit {
  path: string;
  text: string;
  diff: string;
}

const TOKEN = /"(?:[^"\\]|\\.)*"(\s*:)?|[[\]{}]/g;

/** Against the files as they are now. Empty where all of them have the lesson. */
export async function diffFor(lesson: Lesson, folder: string, policyFolders: string[]): Promise<string> {
  const edits = await Promise.all(policyFolders.map((policyFolder) => editFor(lesson, folder, policyFolder)));
  return edits.map((edit) => edit?.diff ?? '').join('');
}

/** Each file changes whole or not at all, and one that has the lesson is left alone: after a crash, do it again. */
export async function applyLesson(lesson: Lesson, folder: string, policyFolders: string[]): Promise<void> {
  for (const policyFolder of policyFolders) {
    await oneAtATime(join(policyFolder, POLICY_FILE), async () => {
      const edit = await editFor(lesson, folder, policyFolder);
      if (edit) await replaceFile(edit.path, edit.text);
    });
  }
}

async function editFor(lesson: Lesson, folder: string, policyFolder: string): Promise<Edit | null> {
  const file = portablePath(folder, join(policyFolder, POLICY_FILE));
  const path = await pathInside(folder, file);
  const bytes = await unlessMissing(readSmallFile(path));
  const policy = parsePolicy(bytes, path);
  const field = ({ gate: 'gates', skill: 'advice', 'workflow-step': 'required_steps' } as const)[lesson.kind];
  const isThere = policy[field].some((item) =>
    typeof item === 'string'
      ? item === lesson.fault
      : lesson.kind === 'skill' && item.fault === lesson.fault && item.repair === lesson.repair,
  );
  if (isThere) return null;
  const before = bytes?.toString() ?? null;
  const item = lesson.kind === 'skill' ? adviceOf(lesson) : lesson.fault;
  const text = withItem(before ?? formatJson({ format_version: 1 }), field, item);
  return { path, text, diff: unifiedDiff(file, before, text) };
}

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

/**
 * Adds to a list in a JSON object's text, and leaves every other byte as its author typed it. Pure.
 * `text` must be a valid object, in which `field` is a list or absent.
 */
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
