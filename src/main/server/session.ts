import type { Measurer } from '../measure/index.ts';
import type { StreamSource } from '../media/index.ts';
import type { Handover } from './handover.ts';
import type { Jobs } from './jobs.ts';
import type { Sharing } from './sharing.ts';
import type { Uploads } from './uploads.ts';
import type { Workspace } from './workspace.ts';
import type { Writes } from './writes.ts';

/** What the routes of one running studio share. */
export interface Session {
  workspace: Workspace;
  jobs: Jobs;
  writes: Writes;
  measurer: Measurer;
  uploads: Uploads;
  sharing: Sharing;
  handover: Handover;
  /** The paths of the movies that the page has been offered, by the name in their URL. */
  strips: Map<string, string>;
  /** The same for the takes and footage that the player has open. */
  streams: Map<string, StreamSource>;
}
