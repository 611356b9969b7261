// The player's props for `{role: path}`. Each function puts the pictures where the harness serves them.
import { randomUUID } from 'node:crypto';
import { copyFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { openClip } from '../../../src/main/media/clips/open-clip.ts';
import { buildStrip } from '../../../src/main/media/strips/build.ts';
import { findHolds, planStreams } from '../../../src/main/media/strips/streams.ts';

/** As in the studio. `framing` adds to an input, by its role. */
export async function streamProps(harness, media, { framing, ...request } = {}) {
  const panelsWanted = { inputs: await inputsOf(media, framing), ...request };
  await findHolds(panelsWanted);
  const plan = await planStreams(panelsWanted);
  const panels = {};
  for (const { role, name, source, stream } of plan.streams) {
    harness.streams.set(name, source);
    panels[role] = { ...stream, url: `streams/${name}` };
  }
  const src = { panels, sound: plan.sound && (await served(harness, plan.sound)) };
  return { src, strip: plan.layout, exposures: plan.exposures, labels: labelsOf(media), variant: 'studio' };
}

/** As for a critic. */
export async function stripProps(harness, media, request = {}) {
  const inputs = await inputsOf(media);
  const { path, fps, frames, panels, hasSound } = await buildStrip({ inputs, blind: true, ...request });
  const strip = { fps, frames, panels, hasSound };
  return { src: await served(harness, path), strip, labels: labelsOf(media), variant: 'critic' };
}

function inputsOf(media, framing = {}) {
  return Promise.all(
    Object.entries(media).map(async ([role, path]) => ({
      role,
      name: role,
      clip: await openClip(path),
      isSource: role === 'source',
      ...framing[role],
    })),
  );
}

const labelsOf = (media) => Object.fromEntries(Object.keys(media).map((role) => [role, `The ${role}`]));

async function served(harness, path) {
  const name = randomUUID() + extname(path);
  await copyFile(path, join(harness.folder, name));
  return name;
}
