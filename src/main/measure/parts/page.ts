import { join } from 'node:path';
import { type BlindRole, type Brief, framesToWatch } from '../../../common/review/index.ts';
import { findDoodle, openFootage, readSource, sourcePicture } from '../../lots/index.ts';
import { buildStrip, cachedJson, hashFiles, type StripInput } from '../../media/index.ts';
import { questionsFor } from '../../rounds/index.ts';
import { findBrowser, installedPath } from '../../system/index.ts';
import { notRun } from '../finding.ts';
import { loadPage } from '../load-page.ts';
import type { PageLoads } from '../specimen.ts';
import type { Supplier } from '../subject.ts';

/** The layout is the same on every frame, so the page is given a strip of the first alone. */
const FIRST_FRAME = { trim: { start: 0, end: 1 } };

const pageFolder = (): string => installedPath('dist/pages/critic');
/** The page names its scripts and styles by their hashes. */
const pageHash = (): Promise<string[]> => hashFiles([join(pageFolder(), 'index.html')], {});

export default {
  depends: async ({ lot, alignment }) =>
    findBrowser()
      ? [await pageHash(), await findDoodle(lot), (await readSource(lot))?.sha256, alignment.source.crop]
      : null,
  supply: async ({ lot, take, shelved, alignment }, work) => {
    const browser = findBrowser();
    if (!browser)
      return notRun(
        'Install Chrome, Chromium or Edge, or set CHROMIUM_PATH, to load the page in.',
        'browser',
      );
    const [footage, doodle] = await Promise.all([openFootage(lot, work), findDoodle(lot)]);
    const inputs: StripInput<BlindRole>[] = [{ role: 'A', ...take, ...FIRST_FRAME }];
    if (shelved.parent !== null) inputs.push({ role: 'B', ...take, ...FIRST_FRAME });
    if (footage)
      inputs.push({ role: 'source', ...sourcePicture(footage.clip, alignment.source), ...FIRST_FRAME });
    const load = async (): Promise<PageLoads> => {
      const { path, fps, frames, panels, hasSound } = await buildStrip(
        { inputs, blind: true },
        { signal: work.signal },
      );
      const brief: Brief = {
        round: 'test',
        seat: 'test',
        kind: 'ab',
        questions: questionsFor('ab', { before: shelved.parent, source: footage, design: doodle }),
        strip: { fps, frames, panels, hasSound },
        frame_numbers: { takes: [], source: [] },
        frames_to_watch: framesToWatch({ fps, frames }),
        doodle,
        synthetic: lot.item.synthetic ?? false,
        verdict: null,
        is_final: false,
      };
      return loadPage(browser, { folder: pageFolder(), brief, strip: path }, work.signal);
    };
    const shapes = inputs.map(({ role, clip, crop }) => [role, clip.width, clip.height, crop]);
    return cachedJson(
      ['page', browser, await pageHash(), shapes, doodle, lot.item.synthetic],
      load,
      work.signal,
    );
  },
} satisfies Supplier<PageLoads>;
