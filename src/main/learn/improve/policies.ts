// A lesson as a change to each sweatbox.json under a folder.

import { join } from 'node:path';
import { POLICY_FILE, parsePolicy } from '../../lots/policy.ts';
import { oneAtATime } from '../../lots/turns.ts';
import { pathInside } from '../../system/contain.ts';
import { replaceFile } from '../../system/durable.ts';
import { unlessMissing } from '../../system/errors.ts';
import { portablePath } from '../../system/folders.ts';
import { formatJson, readSmallFile } from '../../system/json.ts';
import { unifiedDiff } from './diff.ts';
import { withItem } from './json-text.ts';
import type { Lesson } from './lessons.ts';
import { adviceOf } from './wording.ts';

interface Edit {
  path: string;
  text: string;
  diff: string;
}

/** Against the files as they are now. Empty where all of them have the lesson. */
export async function diffFor(lesson: Lesson, folder: string, shelves: string[]): Promise<string> {
  const edits = await Promise.all(shelves.map((shelf) => editFor(lesson, folder, shelf)));
  return edits.map((edit) => edit?.diff ?? '').join('');
}

/** Each file changes whole or not at all, and one that has the lesson is left alone: after a crash, do it again. */
export async function applyLesson(lesson: Lesson, folder: string, shelves: string[]): Promise<void> {
  for (const shelf of shelves) {
    await oneAtATime(join(shelf, POLICY_FILE), async () => {
      const edit = await editFor(lesson, folder, shelf);
      if (edit) await replaceFile(edit.path, edit.text);
    });
  }
}

async function editFor(lesson: Lesson, folder: string, shelf: string): Promise<Edit | null> {
  const file = portablePath(folder, join(shelf, POLICY_FILE));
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
