import { randomUUID } from 'node:crypto';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openClip } from '../../../src/main/media/clips/open-clip.ts';
import { buildStrip } from '../../../src/main/media/strips/build.ts';

/** Builds a strip of `{role: path}`, puts it where the harness serves it, and returns the player's props. */
export async function stripProps(harness, media, request = {}) {
  const inputs = await Promise.all(
    Object.entries(media).map(async ([role, path]) => ({
      role,
      name: role,
      clip: await openClip(path),
      isSource: role === 'source',
    })),
  );
  const { path, fps, frames, panels, hasSound, exposures } = await buildStrip({
    inputs,
    stamped: true,
    ...request,
  });
  const src = `${randomUUID()}.mp4`;
  await copyFile(path, join(harness.folder, src));
  const labels = Object.fromEntries(Object.keys(media).map((role) => [role, `The ${role}`]));
  return { src, strip: { fps, frames, panels, hasSound }, exposures, labels, variant: 'studio' };
}
