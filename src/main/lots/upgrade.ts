import type { Settings } from '../../common/formats/settings.ts';

/** Until 0.2.0 one name signed notes. It stands for the user until they give one. */
export function upgradeSettings({
  author,
  ...settings
}: Settings): Omit<Settings, 'author'> & { stand_in?: string } {
  return { ...settings, stand_in: author };
}
