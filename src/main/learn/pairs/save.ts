// The export's folder, which appears whole and replaces nothing but an earlier export that nobody has edited.
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import cardSchema from '../../../../schemas/data-card.schema.json' with { type: 'json' };
import episodeSchema from '../../../../schemas/episode.schema.json' with { type: 'json' };
import pairSchema from '../../../../schemas/preference-pair.schema.json' with { type: 'json' };
import type { DataCard } from '../../../common/formats/data-card.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { realPathOf, realPathOfPlanned } from '../../system/contain.ts';
import { moveIntoPlace, withDraft } from '../../system/drafts.ts';
import { createFolderWhole } from '../../system/durable.ts';
import { unlessMissing } from '../../system/errors.ts';
import { approveExport, refuseEdited } from '../../system/exports.ts';
import { formatJson } from '../../system/json.ts';
import type { Rows } from './assemble.ts';
import { cardText } from './card-text.ts';

const CARD_SCHEMA = 'data-card.schema.json';
const LEFT_BY_FILE_MANAGERS = ['.DS_Store', 'Thumbs.db'];

const FILES: Record<string, (rows: Rows, card: DataCard) => string | Iterable<string>> = {
  'episodes.jsonl': ({ episodes }) => linesOf(episodes),
  'pairs-human.jsonl': ({ pairs }) => linesOf(pairs.filter(({ critic }) => critic.kind === 'human')),
  'pairs-model.jsonl': ({ pairs }) => linesOf(pairs.filter(({ critic }) => critic.kind === 'model')),
  'warm-start.jsonl': ({ warm_start }) => linesOf(warm_start),
  'card.json': (_, card) => formatJson(card),
  'README.md': (_, card) => cardText(card),
  'episode.schema.json': () => formatJson(episodeSchema),
  'preference-pair.schema.json': () => formatJson(pairSchema),
  [CARD_SCHEMA]: () => formatJson(cardSchema),
};

export async function requireReplaceable(folder: string): Promise<void> {
  const found = realPathOf(folder) ? await unlessMissing(readdir(folder)) : [];
  if (!found) throw new Refusal(`${folder} is a file. Name a new folder.`);
  const names = found.filter((name) => !LEFT_BY_FILE_MANAGERS.includes(name));
  const isOurs = names.includes(CARD_SCHEMA) && names.every((name) => Object.hasOwn(FILES, name));
  if (names.length > 0 && !isOurs)
    throw new Refusal(`${folder} already holds other files. Name a new folder.`);
  for (const name of names) await refuseEdited(join(folder, name));
}

export async function saveRows(
  folder: string,
  rows: Rows,
  card: DataCard,
  { signal, report }: Work,
): Promise<void> {
  const path = realPathOfPlanned(folder);
  report?.({ label: 'Writing the pairs', done: 0, total: null });
  await withDraft(path, async (earlier) => {
    try {
      await createFolderWhole(path, async (draft) => {
        for (const [name, contents] of Object.entries(FILES)) {
          await writeFile(join(draft, name), contents(rows, card), { signal, flush: true });
          await approveExport(join(draft, name), join(path, name));
        }
        await requireReplaceable(path);
        await unlessMissing(moveIntoPlace(path, earlier));
      });
    } catch (error) {
      await unlessMissing(moveIntoPlace(earlier, path));
      throw error;
    }
  });
}

function linesOf(rows: object[]): Iterable<string> {
  return rows.values().map((row) => `${JSON.stringify(row)}\n`);
}
