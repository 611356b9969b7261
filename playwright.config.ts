import { join } from 'node:path';
import { defineConfig } from 'playwright/test';
import { launchOptions } from './test/support/chromium.ts';

// Each studio and command is a child process that starts the same code.
process.env.NODE_COMPILE_CACHE = join(import.meta.dirname, 'node_modules/.cache/compiled');

export default defineConfig({
  testDir: 'test',
  testMatch: '**/*.e2e.ts',
  // Much of a test is spent waiting for playback. No test depends on keeping up with it.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    launchOptions,
    actionTimeout: 45_000,
    screenshot: 'only-on-failure',
    viewport: { width: 1440, height: 900 },
  },
});
