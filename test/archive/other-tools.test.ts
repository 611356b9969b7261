import { hash } from 'node:crypto';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { restoreBag } from '../../src/main/archive/restore/restore.ts';
import { unpackToView } from '../../src/main/archive/restore/unpack.ts';
import { verifyBag } from '../../src/main/archive/verify/verify.ts';
import { run } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { bagit, faultsOf, newPath, plainLot, put, replacing, theirBag, treeOf, zipOf } from './fixtures.ts';

const PAYLOAD = { 'a b.txt': 'first', 'sub/é.txt': 'second', '5%25.txt': 'third', 'item.json': '[]' };
const strictly = (name) => name.replaceAll('%', '%25');
const faultsIn = async (files) => faultsOf(await verifyBag(put(scratch(), files)));
const sound = theirBag({ 'a.txt': 'first' });
const MANIFEST = 'manifest-sha512.txt';

describe('folders', () => {
  test.each([
    ['0.97 with MD5 and CRLF', { version: '0.97', algorithms: ['md5'], end: '\r\n' }],
    ['0.97 with SHA-1 and bare CR', { version: '0.97', algorithms: ['sha1'], end: '\r' }],
    ['1.0 with four digests', { algorithms: ['sha224', 'sha256', 'sha384', 'sha512'], spell: strictly }],
    ['1.0 that leaves "%" alone', {}],
    ['spaces after its names', { spell: (name) => `${strictly(name)} ` }],
    ['decomposed names', { spell: (name) => name.normalize('NFD') }],
    ["md5sum's stars and dots", { version: '0.97', algorithms: ['md5'], spell: (name) => `*./${name}` }],
  ])('%s is read, and a change in it is found', async (_, style) => {
    const files = theirBag(PAYLOAD, style);
    expect(await verifyBag(put(scratch(), files))).toMatchObject({
      ok: true,
      files: 4,
      signer: null,
      lots: [],
    });
    expect(await faultsIn({ ...files, 'data/a b.txt': 'First' })).toEqual({ 'data/a b.txt': 'changed' });
  });

  test('tag files may have upper-case digests, tabs, a byte-order mark or another encoding', async () => {
    const line = `${hash('sha512', 'x').toUpperCase()}\tdata/é\n\n`;
    for (const [encoding, bytes] of [
      ['UTF-8', `\ufeff${line}`],
      ['ISO-8859-1', Buffer.from(line, 'latin1')],
      ['UTF-16', Buffer.from(`\ufeff${line}`, 'utf16le').swap16()],
    ]) {
      const declaration = sound['bagit.txt'].replace('UTF-8', encoding);
      expect(await faultsIn({ 'bagit.txt': declaration, [MANIFEST]: bytes, 'data/é': 'x' })).toEqual({});
    }
  });

  test.each([
    ['a byte-order mark', (text) => `\ufeff${text}`],
    ['a space before a colon', (text) => text.replaceAll(':', ' :')],
  ])('a declaration with %s is invalid, and the bag is still restored', async (words, edit) => {
    const bag = put(scratch(), { ...sound, 'bagit.txt': edit(sound['bagit.txt']) });
    expect(faultsOf(await verifyBag(bag))).toEqual({ 'bagit.txt': 'invalid' });
    const { path, warnings } = await restoreBag(bag, newPath());
    expect([readFileSync(join(path, 'a.txt'), 'utf8'), warnings]).toEqual([
      'first',
      [expect.stringContaining(words)],
    ]);
  });

  test('before 1.0, a space may come before a colon', async () => {
    const old = theirBag({ 'a.txt': 'first' }, { version: '0.97' });
    expect(await faultsIn({ ...old, 'bagit.txt': old['bagit.txt'].replaceAll(':', ' :') })).toEqual({});
  });

  test('every manifest is held to, though before 1.0 one need not be whole', async () => {
    const partial = { 'manifest-md5.txt': '' };
    expect(await faultsIn({ ...sound, ...partial })).toEqual({ 'data/a.txt': 'extra' });
    expect(await faultsIn({ ...theirBag({ 'a.txt': '' }, { version: '0.97' }), ...partial })).toEqual({});
    expect(await faultsIn({ ...sound, 'manifest-md5.txt': '00 data/a.txt' })).toEqual({
      'data/a.txt': 'changed',
    });
  });

  test.each([
    [{ 'bagit.txt': null }, { 'bagit.txt': 'missing' }],
    [{ 'bagit.txt': 'BagIt' }, { 'bagit.txt': 'invalid' }],
    [{ [MANIFEST]: null }, { 'manifest-sha256.txt': 'missing' }],
    [{ [MANIFEST]: sound[MANIFEST].repeat(2) }, { [MANIFEST]: 'invalid' }],
    [{ 'bag-info.txt': 'Payload-Oxum: 6.1' }, { 'bag-info.txt': 'invalid' }],
    [{ 'tagmanifest-md5.txt': '00 bagit.txt' }, { 'bagit.txt': 'changed' }],
  ])('%j is a fault', async (change, faults) => {
    expect(await faultsIn({ ...sound, ...change })).toEqual(faults);
  });

  test('a file left to be fetched makes a bag incomplete', async () => {
    const files = { ...theirBag({ a: '', b: '' }), 'fetch.txt': 'https://example.invalid/a - data/a\r\n' };
    expect(await faultsIn(files)).toEqual({});
    const { problems } = await verifyBag(put(scratch(), { ...files, 'data/a': null }));
    expect(problems).toEqual([
      { file: 'data/a', kind: 'missing', message: expect.stringContaining('fetch.txt') },
    ]);
  });

  test('a bag whose only digest is unknown is refused, and never called sound', async () => {
    await expect(faultsIn({ ...sound, [MANIFEST]: null, 'manifest-crc99.txt': '' })).rejects.toThrow(
      'does not know',
    );
  });

  test.each(['data/../../x', '/x', '~/x', 'C:/x', 'data\\..\\..\\x'])(
    'the path %s is refused',
    async (name) => {
      for (const file of [
        { [MANIFEST]: `00 ${name}` },
        { 'tagmanifest-md5.txt': `00 ${name}` },
        { 'fetch.txt': `u - ${name}` },
      ])
        await expect(faultsIn({ ...sound, ...file })).rejects.toThrow('leads outside the bag');
    },
  );

  test('a link that leaves the bag is refused, though its bytes are the right ones', async () => {
    const bag = put(put(scratch(), sound), { 'data/a.txt': null });
    symlinkSync(join(put(scratch(), { a: 'first' }), 'a'), join(bag, 'data/a.txt'));
    await expect(verifyBag(bag)).rejects.toThrow('link that leads outside');
  });

  test.skipIf(!bagit)(
    'a lot that bagit.py bagged, if that is on the path, is checked and restored',
    async () => {
      const lot = await plainLot({ '50%.txt': '1', 'é\n歩.txt': '2' });
      const before = treeOf(lot.path);
      expect(await run(bagit, ['--md5', '--sha512', '--sha3_256', '--blake2b', lot.path])).toMatchObject({
        code: 0,
      });
      const check = await verifyBag(lot.path);
      expect(check).toMatchObject({
        ok: true,
        version: '0.97',
        algorithms: { length: 4 },
        lots: [{ title: 'walk' }],
      });
      expect(treeOf((await restoreBag(lot.path, newPath())).path)).toEqual(before);
    },
  );
});

describe('zips', () => {
  test('one is read with or without a folder round the bag', async () => {
    const files = theirBag(PAYLOAD);
    const wrapped = Object.fromEntries(
      Object.entries(files).map(([name, content]) => [`bag/${name}`, content]),
    );
    for (const zip of [await zipOf(files), await zipOf({ ...wrapped, '__MACOSX/bag/._data': '' })])
      expect(treeOf((await restoreBag(zip, newPath())).path)).toEqual(treeOf(put(scratch(), PAYLOAD)));
  });

  test('a spoilt entry is named', async () => {
    const options = { 'data/a.txt': { compress: false } };
    const zip = await zipOf(sound, { options, edit: replacing('first', 'First') });
    expect(faultsOf(await verifyBag(zip))).toEqual({ 'data/a.txt': 'changed' });
  });

  const declaring = (size) => (bytes) => {
    const UNCOMPRESSED_SIZE = 24;
    bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + UNCOMPRESSED_SIZE);
    return bytes;
  };

  test.each([
    ['leads outside the bag', { 'xx/evil': '' }, { edit: replacing('xx/evil', '../evil') }],
    ['leads outside the bag', { 'xx/evil': '' }, { edit: replacing('xx/evil', '/x/evil') }],
    ['holds a link', { 'data/link': '..' }, { options: { 'data/link': { mode: 0o120777 } } }],
    ['two files named', { 'data/b.txt': '' }, { edit: replacing('data/b.txt', 'data/a.txt') }],
    ['would expand to 4 GB', {}, { edit: declaring(4e9) }],
    ['nor a whole zip', {}, { edit: (bytes) => bytes.subarray(0, -30) }],
  ])('one that is refused: %s', async (cause, files, options) => {
    const zip = await zipOf({ ...sound, ...files }, options);
    for (const use of [verifyBag, unpackToView, (path) => restoreBag(path, newPath())])
      await expect(use(zip)).rejects.toThrow(cause);
  });

  test('an entry is not unpacked past the size that it declares', async () => {
    const zip = await zipOf(theirBag({ zeros: Buffer.alloc(1e6) }), { edit: declaring(10) });
    expect(faultsOf(await verifyBag(zip))).toEqual({ 'data/zeros': 'changed' });
    expect(readFileSync(join(await unpackToView(zip), 'data/zeros')).length).toBeLessThanOrEqual(10);
  });
});
