import { defineConfig } from 'playwright/test';
import { launchOptions } from './test/support/chromium.ts';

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
