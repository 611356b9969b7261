import { EventEmitter } from 'node:events';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { fromStudioOnly, guardContents, guardSession } from '../../src/main/desktop/policy.ts';

const origin = 'http://127.0.0.1:4100';
const studio = { origin, url: `${origin}/studio/token/` };
const seat = `${origin}/seat/other/`;
const FOREIGN = [
  'https://example.com/',
  'http://127.0.0.1:41000/studio/token/',
  'https://127.0.0.1:4100/studio/token/',
  `${origin}@example.com/studio/token/`,
  `https://example.com/#${studio.url}`,
  'blob:https://example.com/1',
  'file:///take.html',
  'javascript:void 0',
  'not a URL',
  '',
];

describe('navigation', () => {
  const contents = Object.assign(new EventEmitter(), { setWindowOpenHandler: vi.fn() });
  guardContents(contents, studio);
  const [[openWindow]] = contents.setWindowOpenHandler.mock.calls;

  function goesAhead(name, details) {
    const preventDefault = vi.fn();
    contents.emit(name, { ...details, preventDefault });
    return preventDefault.mock.calls.length === 0;
  }

  test.each(['will-frame-navigate', 'will-redirect'])('%s keeps the main frame in the studio', (name) => {
    const allowed = (url) => goesAhead(name, { url, isMainFrame: true });
    const inside = [
      studio.url,
      `${studio.url}#/lots/walk`,
      `${studio.url}api/strip.mp4`,
      `${origin}/screen/token/`,
    ];
    const outside = [seat, `${studio.url}../../seat/other/`, `${origin}/studio/token2/`, ...FOREIGN];
    expect([...inside, ...outside].filter(allowed)).toEqual(inside);
  });

  test("an inner frame may show a critic's page, and nothing foreign", () => {
    const allowed = (url) => goesAhead('will-frame-navigate', { url, isMainFrame: false });
    expect([seat, 'data:text/html,hello', ...FOREIGN].filter(allowed)).toEqual([seat]);
  });

  test('no webview or new window opens, even on the studio', () => {
    expect(goesAhead('will-attach-webview')).toBe(false);
    expect(openWindow({ url: studio.url })).toEqual({ action: 'deny' });
  });
});

describe('the session', () => {
  const on = {};
  const keep = (name) => (handler) => Object.assign(on, { [name]: handler });
  guardSession(
    {
      setPermissionRequestHandler: keep('ask'),
      setPermissionCheckHandler: keep('check'),
      webRequest: { onBeforeRequest: keep('request') },
    },
    studio,
  );
  const answerOf = (call) => {
    const answer = vi.fn();
    call(answer);
    return answer.mock.lastCall[0];
  };
  const isSent = (url) => !answerOf((answer) => on.request({ url }, answer)).cancel;

  test('requests reach the studio and nowhere else', async () => {
    const own = [studio.url, `${seat}strip.mp4`, `blob:${origin}/1`, 'data:image/png;base64,'];
    expect([...own, 'ws://127.0.0.1:4100/', ...FOREIGN].filter(isSent)).toEqual(own);
    await fc.assert(fc.property(fc.webUrl(), (url) => !isSent(url) && !isSent(`${url}?${studio.url}`)));
  });

  test.each([
    [
      'asked for',
      (permission, url) => answerOf((answer) => on.ask(null, permission, answer, { requestingUrl: url })),
    ],
    ['checked', (permission, url) => on.check(null, permission, url)],
  ])('only copying and full screen are granted when %s, and only to our pages', (_, isGranted) => {
    const granted = ['clipboard-sanitized-write', 'fullscreen'];
    const others = ['clipboard-read', 'media', 'openExternal', 'fileSystem', 'unknown'];
    expect([...granted, ...others].filter((permission) => isGranted(permission, seat))).toEqual(granted);
    expect(FOREIGN.filter((url) => isGranted('fullscreen', url))).toEqual([]);
  });
});

describe('calls from the preload', () => {
  test("the studio's main frame is answered", () => {
    const senderFrame = { parent: null, url: `${studio.url}#/` };
    expect(fromStudioOnly(studio, () => 'answer')({ senderFrame })).toBe('answer');
  });

  test.each([
    ['a frame that is gone', null],
    ['an inner frame', { parent: {}, url: studio.url }],
    ["a critic's page", { parent: null, url: seat }],
    ['another site', { parent: null, url: 'https://example.com/' }],
  ])('%s is refused', (_, senderFrame) => {
    const handler = vi.fn();
    expect(() => fromStudioOnly(studio, handler)({ senderFrame })).toThrow('Only the studio');
    expect(handler).not.toHaveBeenCalled();
  });
});
