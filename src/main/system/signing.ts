// The studio's Ed25519 identity, which signs receipts and anchors.

import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
  sign,
  verify,
} from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { Refusal } from '../../common/refusal.ts';
import type { Trust } from '../../common/review/index.ts';
import { OWNER_ONLY, writeOnce } from './durable.ts';
import { unlessMissing } from './errors.ts';
import { homePath } from './places.ts';

export interface Signature {
  /** The 32 bytes of the Ed25519 public key, in hex. */
  public_key: string;
  /** The 64 bytes of the signature, in hex. */
  value: string;
}

export async function signText(text: string): Promise<Signature> {
  const key = (await readKey()) ?? (await createKey());
  return { public_key: publicHex(key), value: sign(null, Buffer.from(text), key).toString('hex') };
}

export async function publicKey(): Promise<string> {
  return publicHex((await readKey()) ?? (await createKey()));
}

export async function publicKeyIfMade(): Promise<string | null> {
  const key = await readKey();
  return key && publicHex(key);
}

/** This studio's own key is always trusted; `trustedKeys` adds others. */
export async function checkSignature(
  text: string,
  signature: Signature,
  trustedKeys: readonly string[] = [],
): Promise<Trust> {
  if (!isValid(text, signature)) return 'invalid';
  const known = [...trustedKeys.map((key) => key.toLowerCase()), await publicKeyIfMade()];
  return known.includes(signature.public_key) ? 'trusted' : 'unknown_signer';
}

function isValid(text: string, { public_key, value }: Signature): boolean {
  const x = Buffer.from(public_key, 'hex');
  if (x.length !== 32) return false;
  const key = createPublicKey({
    format: 'jwk',
    key: { kty: 'OKP', crv: 'Ed25519', x: x.toString('base64url') },
  });
  return verify(null, Buffer.from(text), key, Buffer.from(value, 'hex'));
}

function publicHex(privateKey: KeyObject): string {
  return Buffer.from(privateKey.export({ format: 'jwk' }).x ?? '', 'base64url').toString('hex');
}

function keyPath(): string {
  return homePath('signing-key.pem');
}

async function readKey(): Promise<KeyObject | null> {
  const pem = await unlessMissing(readFile(keyPath()));
  try {
    return pem && createPrivateKey(pem);
  } catch {
    throw new Refusal(`${keyPath()} is damaged. Put back a copy, or move it away to have a new key made.`);
  }
}

async function createKey(): Promise<KeyObject> {
  const { privateKey } = generateKeyPairSync('ed25519');
  await writeOnce(keyPath(), privateKey.export({ type: 'pkcs8', format: 'pem' }), OWNER_ONLY);
  // Another process may have been first; the key on disk is the studio's.
  return createPrivateKey(await readFile(keyPath()));
}
