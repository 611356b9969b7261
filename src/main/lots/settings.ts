// What the studio remembers of its user, in the user's own folder.

import { readFile, rm } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { dirname } from 'node:path';
import settingsSchema from '../../../schemas/settings.schema.json' with { type: 'json' };
import type { Settings, ShareOptions } from '../../common/formats/settings.ts';
import type { People } from '../../common/lot.ts';
import { personKey } from '../../common/names.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  checker,
  formatJson,
  homePath,
  messageOrThrow,
  namesInFolder,
  oneAtATime,
  readJson,
  replaceFile,
  sha256,
  unlessMissing,
} from '../system/index.ts';
import { upgradeSettings } from './upgrade.ts';

const FOLDERS_KEPT = 8;
const UNSIGNED = 'unsigned';

const checkSettings = checker<Settings>(settingsSchema);
const settingsPath = (): string => homePath('settings.json');

export function systemUser(): string {
  return userInfo().username;
}

/** The suggested author is the last one given. If it fell back to the system's user, an animator could judge her own take. */
export async function readPeople(): Promise<People> {
  const { user, last_author, stand_in: former } = upgradeSettings(await readSettings());
  const stand_in = former ?? systemUser();
  return {
    user: user ?? stand_in,
    stand_in,
    is_user_named: user !== undefined,
    author: last_author ?? user ?? former ?? '',
  };
}

export async function nameUser(name: string): Promise<void> {
  if (personKey(name) === '')
    throw new Refusal('The name is blank. Give the one that should sign your notes.');
  await changeSettings(() => ({ user: name.trim() }));
  await signWaiting(name.trim());
}

/** The user's name for a note or reply. With none yet it is empty, and the file is signed when one is given. */
export async function signatureFor(path: string): Promise<string> {
  const { user, is_user_named } = await readPeople();
  if (is_user_named) return user;
  await replaceFile(homePath(UNSIGNED, sha256(path)), path);
  return '';
}

/** Only what was written here is signed, since a shared lot may hold other people's unsigned notes. */
async function signWaiting(author: string): Promise<void> {
  for (const name of await namesInFolder(homePath(UNSIGNED))) {
    const reminder = homePath(UNSIGNED, name);
    const sign = async (): Promise<void> => {
      const path = await readFile(reminder, 'utf8');
      await oneAtATime(dirname(path), async () => {
        const record = await readJson(path, (value) => value as { author?: string });
        if (record.author === '') await replaceFile(path, `${JSON.stringify({ ...record, author })}\n`);
      });
    };
    // One that has since been deleted, moved or locked away stays as it is.
    await sign().catch(messageOrThrow);
    await rm(reminder, { force: true });
  }
}

export function rememberAuthor(author: string | undefined): Promise<void> {
  return changeSettings(({ last_author }) => ({ last_author: author ?? last_author }));
}

/** Where the studio was last shared, and so where the links that were given out lead. */
export async function lastSharing(): Promise<ShareOptions> {
  return (await readSettings()).sharing ?? {};
}

export function rememberSharing(sharing: ShareOptions): Promise<void> {
  return changeSettings(() => ({ sharing }));
}

/** Latest first. */
export async function recentFolders(): Promise<string[]> {
  return (await readSettings()).recent_folders;
}

export function rememberFolder(folder: string): Promise<void> {
  return changeSettings(({ recent_folders }) => ({
    recent_folders: [...new Set([folder, ...recent_folders])].slice(0, FOLDERS_KEPT),
  }));
}

async function readSettings(): Promise<Settings> {
  return (
    (await unlessMissing(readJson(settingsPath(), checkSettings))) ?? {
      format_version: 1,
      recent_folders: [],
    }
  );
}

async function changeSettings(change: (settings: Settings) => Partial<Settings>): Promise<void> {
  const settings = await readSettings();
  await replaceFile(settingsPath(), formatJson({ ...settings, ...change(settings) }));
}
