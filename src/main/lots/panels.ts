// A lot's takes and footage as inputs to a strip, for the studio and for critics alike.

import type { Framing } from '../../common/formats/alignment.ts';
import type { Requests } from '../../common/formats/requests.ts';
import { framesPerSecond } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { panelLabels, roleInGrid, type StudioRole, type TakeRole } from '../../common/strip.ts';
import type { Work } from '../../common/work.ts';
import {
  buildStrip,
  type Clip,
  coveredExtent,
  labelledStrip,
  type Picture,
  retimed,
  type Strip,
  type StripInput,
  type StripRequest,
} from '../media/index.ts';
import { unlessRefused } from '../system/index.ts';
import { snapshotOf } from './files.ts';
import type { Lot } from './lot.ts';
import { readSoundtrack, soundtrackSource } from './soundtrack.ts';
import { inheritedSlide, readAlignment, slideOf } from './source/alignment.ts';
import { openFootage } from './source/source.ts';
import { openWithKeys } from './takes/annotations.ts';
import { openDraft } from './takes/keep-draft.ts';
import type { OpenTake } from './takes/known-takes.ts';
import { checkTiming } from './takes/retime.ts';

type StripChoice = Requests['strip'];

interface LotStrip extends Strip<StudioRole> {
  inputs: StripInput<StudioRole>[];
}

export function takePicture(take: OpenTake, slide: number): Picture {
  return { ...take, offset: slide };
}

export function sourcePicture(clip: Clip, framing: Framing): Picture {
  return { name: 'The source', clip, isSource: true, ...framing };
}

/** What the animator compares: up to two takes and the footage, as the lot is now aligned, with sound. */
export async function lotPanels(
  given: Lot,
  choice: StripChoice,
  work?: Work,
): Promise<StripRequest<StudioRole>> {
  const lot = snapshotOf(given);
  const alignment = await readAlignment(lot);
  const inputs: StripInput<StudioRole>[] = [];
  const add = (role: TakeRole, take: OpenTake, slide: number): void => {
    const hiddenPlanes = take.clip.planes && choice.hidden_planes?.length ? choice.hidden_planes : undefined;
    inputs.push({ role, ...takePicture(take, slide), hiddenPlanes });
  };
  const before = choice.before === undefined ? null : await openWithKeys(lot, choice.before, work);
  const after = await openAfter(lot, choice, before, work);
  if (before) add('before', before, slideOf(alignment, before.name));
  if (after) {
    // A draft or a retiming is shown where it will be once it is kept.
    const slid = choice.draft ? (before?.name ?? '') : after.name;
    add('after', after, inheritedSlide(alignment, slid, after.clip.frames, after.cycle));
  }
  return besideFootage(lot, inputs, alignment.source, work);
}

/** Many takes and the footage, each take at its own slide. */
export async function gridPanels(given: Lot, takes: string[], work?: Work): Promise<StripRequest<string>> {
  const lot = snapshotOf(given);
  const alignment = await readAlignment(lot);
  const open = async (name: string): Promise<StripInput> => {
    const take = await openWithKeys(lot, name, work);
    return { role: roleInGrid(name), ...takePicture(take, slideOf(alignment, take.name)) };
  };
  return besideFootage(lot, await Promise.all(takes.map(open)), alignment.source, work);
}

async function besideFootage<Role extends string>(
  lot: Lot,
  takes: StripInput<Role>[],
  framing: Framing,
  work?: Work,
): Promise<StripRequest<Role | 'source'>> {
  const inputs: StripInput<Role | 'source'>[] = [...takes];
  const footage = await openFootage(lot, work);
  if (footage) inputs.push({ role: 'source', ...sourcePicture(footage.clip, framing) });
  if (inputs.length === 0) throw new Refusal(`${lot.path} has nothing to play yet. Add a take.`);
  return { inputs, ...coveredExtent(inputs), ...(await lotSound(lot, inputs, work)) };
}

/**
 * The soundtrack, which keeps time with the newer take, or else the last input's own sound. A damaged soundtrack
 * is one of the lot's problems, and does not keep its pictures off the screen.
 */
export async function lotSound<Role extends string>(
  lot: Lot,
  inputs: StripInput<Role>[],
  work?: Work,
): Promise<Pick<StripRequest<Role>, 'soundFrom' | 'soundtrack'>> {
  const track = await unlessRefused(readSoundtrack(lot));
  const take = inputs.findLast(({ isSource }) => !isSource);
  const delay = take ? (take.offset ?? 0) / framesPerSecond(take.clip.fps) : 0;
  const soundtrack = track && (await unlessRefused(soundtrackSource(track, delay, work)));
  return soundtrack ? { soundtrack } : { soundFrom: inputs.findLast(({ clip }) => clip.hasSound)?.role };
}

/** The same as one movie. */
export async function buildLotStrip(lot: Lot, choice: StripChoice, work?: Work): Promise<LotStrip> {
  const request = await lotPanels(lot, choice, work);
  return { ...(await buildStrip(request, work)), inputs: request.inputs };
}

/** The path of a copy of the animator's strip that names its panels, to send to someone. */
export async function labelLotStrip(lot: Lot, choice: StripChoice, work?: Work): Promise<string> {
  return labelledStrip(await buildLotStrip(lot, choice, work), panelLabels(choice), work);
}

async function openAfter(
  lot: Lot,
  { after, draft, timing }: StripChoice,
  before: OpenTake | null,
  work?: Work,
): Promise<OpenTake | null> {
  if (draft !== undefined) return openDraft(lot, draft, before, work);
  const take = after === undefined ? null : await openWithKeys(lot, after, work);
  if (!take || !timing) return take;
  checkTiming(timing, take.clip.frames);
  return { ...take, clip: retimed(take.clip, timing) };
}
