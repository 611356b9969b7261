import { hash } from 'node:crypto';
import {
  cpSync,
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join, relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import yazl from 'yazl';
import { createBag } from '../../src/main/archive/create/create.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { scratch } from '../support/scratch.ts';

/** The Library of Congress's bagit.py: `BAGIT`, or the one on the path. */
export const bagit = [
  process.env.BAGIT,
  ...process.env.PATH.split(delimiter).map((folder) => join(folder, 'bagit.py')),
].find((path) => path && existsSync(path));

export const newPath = (name = 'bag') => join(scratch(), name);

/** Null removes a file. */
export function put(root, files) {
  for (const [name, content] of Object.entries(files)) {
    rmSync(join(root, name), { recursive: true, force: true });
    if (content === null) continue;
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

/** Each file's hash, and null for each folder. */
export function treeOf(root) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [relative(root, path), statSync(path).isDirectory() ? null : hash('sha256', readFileSync(path))];
  });
  return Object.fromEntries(entries);
}

export function copyOf(folder) {
  const copy = newPath('copy');
  cpSync(folder, copy, { recursive: true, preserveTimestamps: true });
  return copy;
}

/** A lot with no pictures, which is quick to archive. */
export async function plainLot(files = {}, path = newPath('walk')) {
  const { lot } = await createLot(path, {});
  put(path, files);
  return lot;
}

export const bagOf = async (lot, name, request) => (await createBag([lot], newPath(name), request)).path;

export const faultsOf = ({ problems }) => Object.fromEntries(problems.map(({ file, kind }) => [file, kind]));

/** What someone does who edits a bag, and wants its manifests to agree. */
export function rehash(bag, manifests = ['manifest-sha256.txt', 'tagmanifest-sha256.txt']) {
  const info = readFileSync(join(bag, 'bag-info.txt'), 'utf8');
  put(bag, { 'bag-info.txt': info.replace(/Payload-Oxum.*\n/, '') });
  for (const manifest of manifests) {
    const tree = treeOf(bag);
    const names = readFileSync(join(bag, manifest), 'utf8').match(/(?<= {2}).*/g);
    put(bag, { [manifest]: names.map((name) => (tree[name] ? `${tree[name]}  ${name}\n` : '')).join('') });
  }
}

/** The files of a bag as another tool would write it. */
export function theirBag(
  payload,
  { version = '1.0', algorithms = ['sha512'], end = '\n', spell = (name) => name } = {},
) {
  const files = Object.entries(payload).map(([name, content]) => [`data/${name}`, content]);
  const manifests = algorithms.map((algorithm) => [
    `manifest-${algorithm}.txt`,
    files.map(([name, content]) => `${hash(algorithm, content)} ${spell(name)}${end}`).join(''),
  ]);
  const declaration = `BagIt-Version: ${version}${end}Tag-File-Character-Encoding: UTF-8${end}`;
  return Object.fromEntries([['bagit.txt', declaration], ...manifests, ...files]);
}

/** `edit` may change the zip's bytes, to say what no library would write. */
export async function zipOf(files, { options = {}, edit = (bytes) => bytes } = {}) {
  const [zip, path] = [new yazl.ZipFile(), newPath('bag.zip')];
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, options[name]);
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(path));
  writeFileSync(path, edit(readFileSync(path)));
  return path;
}

export const replacing = (from, to) => (bytes) =>
  Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1');
