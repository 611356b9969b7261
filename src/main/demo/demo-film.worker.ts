// Draws the shots that open and close the demo's film.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SKRSContext2D } from '@napi-rs/canvas';
import { GRAPHITE, NEAR_BLUE, SKETCH_PAPER } from './paint-doodle.ts';
import { blankCanvas, GROUND, WIDTH } from './stage.ts';

const SUNRISE_DRAWINGS = 18;
const RAYS = 12;
const BOUNCE_FRAMES = 16;
const BALL_FRAMES = 3 * BOUNCE_FRAMES;
const BALL_RADIUS = 28;

/** Each is a folder of numbered PNGs. */
export default async function draw(
  folder: string,
): Promise<Record<'sunrise' | 'stiff' | 'squashed', string>> {
  return {
    sunrise: await drawTake(join(folder, 'sunrise'), SUNRISE_DRAWINGS, drawSun),
    stiff: await drawTake(join(folder, 'stiff'), BALL_FRAMES, (pen, frame) => drawBall(pen, frame, 1)),
    squashed: await drawTake(join(folder, 'squashed'), BALL_FRAMES, (pen, frame) =>
      drawBall(pen, frame, 1.5),
    ),
  };
}

async function drawTake(
  folder: string,
  frames: number,
  trace: (pen: SKRSContext2D, frame: number) => void,
): Promise<string> {
  await mkdir(folder, { recursive: true });
  for (let frame = 0; frame < frames; frame++) {
    const pen = blankCanvas(SKETCH_PAPER);
    Object.assign(pen, { strokeStyle: GRAPHITE, lineWidth: 2.3, lineCap: 'round' });
    trace(pen, frame);
    pen.stroke();
    // The ground hides whatever is below it.
    pen.strokeStyle = NEAR_BLUE;
    pen.fillRect(0, GROUND, WIDTH, GROUND);
    pen.strokeRect(-WIDTH, GROUND, 3 * WIDTH, GROUND);
    await writeFile(join(folder, `${String(frame + 1).padStart(4, '0')}.png`), pen.canvas.encodeSync('png'));
  }
  return folder;
}

function drawSun(pen: SKRSContext2D, frame: number): void {
  const y = GROUND + 20 - 190 * Math.sin((frame / SUNRISE_DRAWINGS) * (Math.PI / 2));
  pen.arc(WIDTH / 2, y, 48, 0, 2 * Math.PI);
  for (let ray = 0; ray < RAYS; ray++) {
    const angle = (2 * Math.PI * ray) / RAYS + frame / 30;
    pen.moveTo(WIDTH / 2 + 62 * Math.cos(angle), y + 62 * Math.sin(angle));
    pen.lineTo(WIDTH / 2 + 88 * Math.cos(angle), y + 88 * Math.sin(angle));
  }
}

/** `squash` is how much wider it is on the frame of each contact. */
function drawBall(pen: SKRSContext2D, frame: number, squash: number): void {
  const phase = ((frame + BOUNCE_FRAMES / 2) % BOUNCE_FRAMES) / BOUNCE_FRAMES;
  const widening = phase === 0 ? squash : 1;
  const [across, down] = [BALL_RADIUS * widening, BALL_RADIUS / widening];
  const height = 4 * phase * (1 - phase) * 200;
  pen.ellipse(
    ((frame + 2) / (BALL_FRAMES + 3)) * WIDTH,
    GROUND - down - height,
    across,
    down,
    0,
    0,
    2 * Math.PI,
  );
}
