import type { Measurer } from '../measure/index.ts';
import type { Handover } from './handover.ts';
import type { Sharing } from './sharing.ts';
import type { Tasks } from './tasks.ts';
import type { Uploads } from './uploads.ts';
import type { Workspace } from './workspace.ts';
import type { Writes } from './writes.ts';

/** What the routes of one running studio share. */
export interface Session {
  workspace: Workspace;
  tasks: Tasks;
  writes: Writes;
  measurer: Measurer;
  uploads: Uploads;
  sharing: Sharing;
  handover: Handover;
}
