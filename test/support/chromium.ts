import { findChromium } from '../../scripts/setup/chromium.js';

export const launchOptions = {
  executablePath: findChromium(),
  args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
};
