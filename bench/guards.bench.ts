// The guards' margins, on honest variations of a take and on cheats. GUARDS_SHOT=dog runs one shot.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { GUARDS } from '../src/common/measure/registry.ts';
import { figure } from '../src/common/measure/tests.ts';
import { renderShot } from '../src/main/demo/install.ts';
import { DEMO_SHOTS } from '../src/main/demo/shots.ts';
import { createLot } from '../src/main/lots/create-lot.ts';
import { addTake } from '../src/main/lots/takes/add-take.ts';
import { measureTake } from '../src/main/measure/measure.ts';
import { ffmpeg } from '../test/support/numbered.ts';
import { hasSamples, sample } from '../test/support/samples.ts';
import { scratch } from '../test/support/scratch.ts';

const held = (frames) => `select=not(mod(n\\,${frames})),fps=24`;
const FROZEN = 'select=eq(n\\,20),loop=49:1,setpts=N/24/TB';
const ZOOMED = 'crop=iw/1.2:ih/1.2,scale=512:288';
const EDGES = 'format=gray,sobel,negate';
const OUTLINE =
  "format=gray,lut=c0='255*gt(val,10)',scale=512:288,split[a][b];[a]dilation[c];[b]erosion[d];[c][d]blend=all_mode=difference,negate";

/** Input 0 is the take, and 1 the footage. */
const HONEST = {
  plain: '[0]null',
  threes: `[0]${held(3)}`,
  sixteens: `[0]${held(16)}`,
  slowed: '[0]setpts=1.6*PTS,fps=24',
  held: '[0]tpad=start=40:start_mode=clone,trim=end_frame=48',
  pale: '[0]lutyuv=y=205+val/10',
  small: '[0]scale=64:36,pad=512:288:300:200:white',
  moved: '[0]scale=400:226,pad=512:288:100:50:white',
  'camera-right': "[0]pad=912:288:200:0:white,crop=512:288:'100+n*3':0",
  'camera-left': "[0]pad=912:288:200:0:white,crop=512:288:'300-n*3':0",
  'drawn-over': '[0]format=gbrp[a];[1]format=gbrp[b];[a][b]blend=all_mode=multiply',
  'over-zoomed': `[0]format=gbrp[a];[1]${ZOOMED},format=gbrp[b];[a][b]blend=all_mode=multiply`,
  'over-edges': `[0]format=gray[a];[1]${EDGES}[b];[a][b]blend=all_mode=multiply`,
  figure: '[0]scale=48:28[a];[1][a]overlay=100+n*2:200',
};
const CHEATS = {
  grainy: `[0]${FROZEN},noise=alls=12:allf=t`,
  shaken: `[0]${FROZEN},pad=520:296:4:4:white,crop=512:288:'4+2*sin(n*2)':'4+2*cos(n*3)':exact=1`,
  reversed: '[0]reverse',
  'reversed-threes': `[0]reverse,${held(3)}`,
  mirrored: '[0]hflip',
  copy: '[1]null',
  'frozen-copy': `[1]${FROZEN}`,
  'zoomed-copy': `[1]${ZOOMED}`,
  'corner-copy': '[1]crop=300:169:190:20,scale=512:288,hflip',
  'sobel-copy': `[1]${EDGES}`,
  'canny-copy': '[1]format=gray,edgedetect,negate',
  'disguised-copy': `[1]hflip,hue=s=0,lutyuv=y=30+val*0.7,gblur=sigma=1,${held(2)},drawbox=10:10:90:30:white:fill`,
};

const isWanted = (name) => name === (process.env.GUARDS_SHOT ?? name);
for (const name of hasSamples ? ['camel', 'dog', 'horsejump-high'].filter(isWanted) : []) {
  const [masks, frames] = ['masks', 'frames'].map((folder) => sample('footage', name, folder));
  await tryShot(name, await fromImages(masks, OUTLINE), await fromImages(frames));
}
for (const shot of DEMO_SHOTS.filter(({ id }) => isWanted(id))) {
  const { footage, repaired } = await renderShot(shot, scratch());
  await tryShot(shot.id, await fromImages(repaired.frames), await fromImages(footage));
}

async function tryShot(shot, take, source) {
  const { lot } = await createLot(join(scratch(), shot), { source, matched: true });
  for (const [name, filter] of Object.entries({ ...HONEST, ...CHEATS })) {
    await addTake(lot, { name, media: await movie(['-i', take, '-i', source], filter) });
    const results = await measureTake(lot, name, { only: GUARDS.map(({ id }) => id) });
    const isBlocked = results.some(({ status }) => status === 'fail');
    const flagged = results.some(({ details }) => details.headline) && 'flagged';
    const outcome = isBlocked
      ? name in HONEST
        ? 'FALSE BLOCK'
        : 'caught'
      : flagged || (name in CHEATS && 'MISSED');
    const values = results.map(({ id, value }) => `${id} ${value === null ? '-' : figure(value)}`.padEnd(10));
    console.log(`  ${`${shot}, ${name}`.padEnd(34)}${values.join('')}${outcome || ''}`);
  }
}

function fromImages(folder, filter = 'scale=512:288') {
  const [first] = readdirSync(folder).sort();
  const pattern = first.replace(/\d+/, ({ length }) => `%0${length}d`);
  return movie(['-framerate', '24', '-i', join(folder, pattern)], filter);
}

async function movie(inputs, filter) {
  const path = join(scratch(), 'clip.mp4');
  const format = '-preset ultrafast -crf 24 -pix_fmt yuv420p'.split(' ');
  await ffmpeg([...inputs, '-filter_complex', filter, ...format, path]);
  return path;
}
