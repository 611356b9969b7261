import known from '../../scripts/setup/browsers.json' with { type: 'json' };
import { findChromium } from '../../scripts/setup/chromium.js';

export const launchOptions = { executablePath: findChromium(), args: known.flags };
