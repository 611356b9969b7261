import { expect, test } from 'vitest';
import { menuTemplate, textMenuTemplate } from '../../src/main/desktop/menu.ts';

const itemsOn = (platform) =>
  menuTemplate({ platform, isPackaged: true, isInStudio: true, recent: [] }, {}).flatMap((menu) => [
    menu,
    ...(menu.submenu ?? []),
  ]);

test.each(['darwin', 'win32', 'linux'])(
  'on %s no shortcut is used twice, or would take a key from the player',
  (platform) => {
    const shortcuts = itemsOn(platform).flatMap(({ accelerator }) => accelerator ?? []);
    expect(new Set(shortcuts).size).toBe(shortcuts.length);
    expect(shortcuts.filter((keys) => !/^(Cmd|Alt)/.test(keys))).toEqual([]);
  },
);

test.each([
  ['darwin', ['appMenu']],
  ['win32', ['quit', 'about']],
])('%s has Quit and About in its own place, and a package has no developer tools', (platform, roles) => {
  const watched = ['appMenu', 'quit', 'about', 'toggleDevTools'];
  expect(itemsOn(platform).flatMap(({ role }) => (watched.includes(role) ? role : []))).toEqual(roles);
});

test.each([
  [{ isEditable: true, editFlags: {} }, ['cut', 'copy', 'paste', 'selectAll']],
  [{ isEditable: false, selectionText: 'a key' }, ['copy']],
  [{ isEditable: false, selectionText: '' }, []],
])('a right click on %j offers %j', (clicked, roles) => {
  expect(textMenuTemplate(clicked).map(({ role }) => role)).toEqual(roles);
});
