// What earlier releases stored, brought to today's shape as it is read. Nothing is written back.
// A receipt is signed and so stays as it is: those of 0.1.0 have no freshness, which no A/B round asks for.
import type { Reveal } from '../../common/formats/reveal.ts';
import type { Settings } from '../../common/formats/settings.ts';

/** Until 0.2.0 one name signed notes. It stands for the user until they give one. */
export function upgradeSettings({
  author,
  ...settings
}: Settings): Omit<Settings, 'author'> & { stand_in?: string } {
  return { ...settings, stand_in: author };
}

export type TodaysReveal = Omit<Reveal, 'models_apart'> & { models_apart: boolean };

/** Earlier rounds counted models and people alike, and their decisions stand. */
export function upgradeReveal(reveal: Reveal): TodaysReveal {
  return { models_apart: false, ...reveal };
}
