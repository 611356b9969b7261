// Firefox and WebKit as the system ships them, driven over WebDriver. Playwright drives only its own builds.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Builder, By, until } from 'selenium-webdriver';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { findOnPath } from '../../scripts/setup/machine.js';
import { scratch } from '../support/scratch.ts';

const PATIENCE_MS = 60_000;

export const BROWSERS = [
  {
    name: 'Firefox',
    programs: ['geckodriver', 'Xvfb'],
    capabilities: { browserName: 'firefox' },
  },
  {
    name: 'WebKit',
    programs: ['WebKitWebDriver', 'Xvfb'],
    capabilities: { browserName: 'MiniBrowser' },
  },
];

/** CI sets SWEATBOX_NEEDS_BROWSERS, so that a missing browser fails there. */
export const isSkipped = ({ programs }) =>
  !process.env.SWEATBOX_NEEDS_BROWSERS && !programs.every(findOnPath);

/** Opens a window on a screen of its own, since WebKit has no headless mode. */
export async function openBrowser({ programs, capabilities }) {
  const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1000x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [display] = await once(createInterface(screen.stdout), 'line');
  const port = await findFreePort('127.0.0.1');
  const service = new DriverService(findOnPath(programs[0]), {
    loopback: true,
    hostname: '127.0.0.1',
    port,
    args: [`--port=${port}`],
    env: { ...process.env, DISPLAY: `:${display}`, HOME: scratch() },
  });
  const stop = async () => {
    await service.kill();
    screen.kill();
  };
  try {
    const driver = await new Builder()
      .usingServer(await service.start(PATIENCE_MS))
      .withCapabilities(capabilities)
      .build();
    await driver.manage().window().setRect({ width: 1200, height: 950 });
    return { ...actionsOf(driver), close: () => driver.quit().finally(stop) };
  } catch (error) {
    await stop();
    throw error;
  }
}

function actionsOf(driver) {
  const find = (xpath) => driver.wait(until.elementLocated(By.xpath(xpath)), PATIENCE_MS);
  const field = (label) => find(`//*[@id=//label[contains(., "${label}")]/@for]`);
  return {
    driver,
    field,
    sees: (text) => find(`//*[@id="root"]//*[text()[contains(., "${text}")]]`),
    click: async (name) => (await find(`//*[self::button or self::a][contains(., "${name}")]`)).click(),
    type: async (label, text) => (await field(label)).sendKeys(text),
    press: (key) => driver.actions().sendKeys(key).perform(),
    /** Checks every radio button of that name. */
    async choose(name) {
      const labels = await driver.findElements(By.xpath(`//label[input][normalize-space()="${name}"]`));
      for (const label of labels) await label.click();
    },
  };
}
