import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FLAWS, type Gait, walkCycle } from './gait.ts';
import { designStrokes } from './lines.ts';
import { paintDoodle } from './paint-doodle.ts';
import { paintFootage, paintMask } from './paint-footage.ts';
import { times } from './shapes.ts';
import type { DemoShot } from './shots.ts';
import { FRAMES, stage } from './stage.ts';

/** The takes are on twos, with a key on each footfall and one between. */
const HOLD = 2;
const KEY_EVERY = 4;
/** All four legs show on this frame. */
const DESIGN_FRAME = 4;

export interface RenderedTake {
  /** A folder of numbered PNGs. */
  frames: string;
  poses: string;
  keys: number[];
}

export interface RenderedShot {
  /** Folders of numbered images. */
  footage: string;
  masks: string;
  design: string;
  /** The camera of both takes. */
  camera: string;
  flawed: RenderedTake;
  repaired: RenderedTake;
}

interface Drawing {
  png: Buffer;
  pose: object;
  pan: number;
}

export default async function render(request: { shot: DemoShot; folder: string }): Promise<RenderedShot> {
  const { shot, folder } = request;
  const moments = times(FRAMES, (frame) => stage(shot, walkCycle(frame)));
  const footage = moments.map((moment) => paintFootage(shot.landscape, moment).encodeSync('jpeg', 92));
  const masks = moments.map(({ figure }) => paintMask(figure).encodeSync('png'));
  const design = { word: shot.category, drawing: designStrokes(stage(shot, walkCycle(DESIGN_FRAME)).figure) };
  const { flawed, repaired } = drawTakes(shot);
  const camera = repaired.map(({ pan }) => [pan, 0]);
  return {
    footage: await writeImages(join(folder, 'footage'), 'jpg', footage),
    masks: await writeImages(join(folder, 'masks'), 'png', masks),
    design: await writeJson(join(folder, 'design.json'), design),
    camera: await writeJson(join(folder, 'camera.json'), camera),
    flawed: await writeTake(join(folder, 'flawed'), flawed),
    repaired: await writeTake(join(folder, 'repaired'), repaired),
  };
}

/** Each take's drawing for every frame. The two share the drawings that the flaw leaves alone. */
function drawTakes(shot: DemoShot): { flawed: Drawing[]; repaired: Drawing[] } {
  const drawn = new Map<string, Drawing>();
  const draw = (motion: Gait, frame: number): Drawing => {
    const key = JSON.stringify(motion);
    const drawing = drawn.get(key) ?? drawMoment(shot, motion, frame);
    drawn.set(key, drawing);
    return drawing;
  };
  const exposures = times(FRAMES, (frame) => frame - (frame % HOLD));
  return {
    flawed: exposures.map((frame) => draw(FLAWS[shot.flaw](walkCycle(frame)), frame)),
    repaired: exposures.map((frame) => draw(walkCycle(frame), frame)),
  };
}

function drawMoment(shot: DemoShot, motion: Gait, frame: number): Drawing {
  const moment = stage(shot, motion);
  const png = paintDoodle(shot.landscape, moment, frame).encodeSync('png');
  return { png, pose: moment.pose, pan: moment.pan };
}

async function writeTake(folder: string, drawings: Drawing[]): Promise<RenderedTake> {
  const images = drawings.map(({ png }) => png);
  const poses = drawings.map(({ pose }) => pose);
  return {
    frames: await writeImages(join(folder, 'frames'), 'png', images),
    poses: await writeJson(join(folder, 'poses.json'), poses),
    keys: times(FRAMES / KEY_EVERY, (key) => key * KEY_EVERY),
  };
}

async function writeImages(folder: string, extension: string, images: Buffer[]): Promise<string> {
  await mkdir(folder, { recursive: true });
  for (const [frame, image] of images.entries()) {
    await writeFile(join(folder, `${String(frame + 1).padStart(4, '0')}.${extension}`), image);
  }
  return folder;
}

async function writeJson(path: string, content: unknown): Promise<string> {
  const toHundredths = (_key: string, value: unknown): unknown =>
    typeof value === 'number' ? Math.round(value * 100) / 100 : value;
  await writeFile(path, `${JSON.stringify(content, toHundredths)}\n`);
  return path;
}
