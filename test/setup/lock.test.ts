import { expect, test } from 'vitest';
import { matchesLock } from '../../scripts/setup/packages.js';

const linux = { platform: 'linux', arch: 'x64' };
const build = (os) => ({ version: '1.0.0', optional: true, os: [os], cpu: ['x64'] });
const locked = {
  '': { version: '0.1.0' },
  library: { version: '1.0.0' },
  downloader: { version: '1.0.0', optional: true },
  'native-linux': build('linux'),
  'native-linux-musl': build('linux'),
  'native-darwin': build('darwin'),
};
const complete = { library: { version: '1.0.0' }, 'native-linux': { version: '1.0.0' } };

test('optional packages and builds for other machines may be absent', () => {
  expect(matchesLock(locked, complete, linux)).toBe(true);
});

test.each([
  ['a missing package', { library: undefined }],
  ['another version', { library: { version: '1.0.1' } }],
  ['a stale optional package', { downloader: { version: '0.9.0' } }],
  ['a missing build for this machine', { 'native-linux': undefined }],
])('%s calls for an install', (_, change) => {
  expect(matchesLock(locked, { ...complete, ...change }, linux)).toBe(false);
});

test('packages copied from another kind of machine call for an install', () => {
  expect(matchesLock(locked, complete, { platform: 'darwin', arch: 'x64' })).toBe(false);
});
