// Real footage, public lots and the Python peers are not ours to distribute. Tests that need them look in
// SWEATBOX_SAMPLES, or beside the checkout, and are reported as skipped where they are absent.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

const root = resolve(process.env.SWEATBOX_SAMPLES ?? join(import.meta.dirname, '../../../shared'));

export const hasSamples = existsSync(join(root, 'data'));
export const sample = (...parts) => join(root, 'data', ...parts);
export const peerTool = (name) => join(root, 'tools', name);
