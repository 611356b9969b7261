// A second opinion on traces, from scikit-image. Debian installs that for its own Python only.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { hasSamples, peerTool } from './samples.ts';

export const PYTHON = '/usr/bin/python3';
export const tracePeer = peerTool('trace_peer.py');
export const hasPeer =
  hasSamples && existsSync(tracePeer) && spawnSync(PYTHON, ['-c', 'import skimage']).status === 0;
