// Takes the manual's pictures, from the real studio on the synthetic demo: `npm run pictures`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright';
import sharp from 'sharp';
import { demoFolder, drawNextShot, undrawnParts } from '../../src/main/demo/index.ts';
import browsers from '../setup/browsers.json' with { type: 'json' };
import { findChromium } from '../setup/chromium.js';
import { PICTURES } from './pictures.ts';
import { exportWalks, LAUNCHER } from './props.ts';

const DESKTOP = { width: 1440, height: 810 };
const PHONE = { width: 390, height: 844 };
/** For the pictures that a page asks for once it has settled. */
const SETTLE_MS = 2000;

// A home of its own keeps your name, folders and key out of the pictures.
const home = await mkdtemp(join(tmpdir(), 'sweatbox-'));
Object.assign(process.env, { SWEATBOX_HOME: home });
while ((await undrawnParts()) > 0) await drawNextShot();
await exportWalks(home);

const server = spawn(process.execPath, [LAUNCHER, 'serve', demoFolder(), '--json'], {
  env: { ...process.env, HOME: home },
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const [line] = await once(createInterface(server.stdout), 'line');
  await using browser = await chromium.launch({ executablePath: findChromium(), args: browsers.flags });
  const studio = await browser.newPage({ reducedMotion: 'reduce' });
  const phone = await browser.newPage({ isMobile: true, hasTouch: true });
  for (const page of [studio, phone]) page.setDefaultTimeout(120_000);
  for (const [name, pose] of Object.entries(PICTURES)) {
    await Promise.all([studio.setViewportSize(DESKTOP), phone.setViewportSize(PHONE)]);
    const subject = await pose({ studio, phone, home, url: JSON.parse(line).url });
    await studio.mouse.move(0, 0);
    for (const page of [studio, phone]) await page.evaluate('document.activeElement?.blur()');
    await studio.waitForTimeout(SETTLE_MS);
    const { size } = await sharp(await subject.screenshot())
      .png({ palette: true, dither: 0.5, effort: 10 })
      .toFile(join(import.meta.dirname, '../../docs/pictures', `${name}.png`));
    console.log(`${name}.png, ${Math.round(size / 1000)} kB`);
  }
} finally {
  if (server.kill()) await once(server, 'exit');
  await rm(home, { recursive: true, force: true });
}
