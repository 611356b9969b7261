// Anyone can edit a bag and hash it again. So the studio signs a manifest of its own, in a form that OpenSSL checks.
import { createPublicKey } from 'node:crypto';
import { type BagCheck, KEY_FILE } from '../../../common/archive.ts';
import { Refusal } from '../../../common/refusal.ts';
import { checkSignature, signText } from '../../system/index.ts';
import type { Findings } from '../verify/check-files.ts';
import { OWN_FOLDER } from './names.ts';
import type { Bag } from './open.ts';
import { readTagBytes } from './tag-files.ts';

export const SIGNED_MANIFEST = `${OWN_FOLDER}/signed-manifest.txt`;
const SIGNATURE_FILE = `${OWN_FOLDER}/signed-manifest.sig`;
export const SIGNING_FILES = { manifest: SIGNED_MANIFEST, signature: SIGNATURE_FILE, key: KEY_FILE };

/** The three files, by name. */
export async function signManifest(text: string): Promise<Record<string, string | Buffer>> {
  const { public_key, value } = await signText(text);
  const x = Buffer.from(public_key, 'hex').toString('base64url');
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
  return {
    [SIGNED_MANIFEST]: text,
    [SIGNATURE_FILE]: Buffer.from(value, 'hex'),
    [KEY_FILE]: key.export({ type: 'spki', format: 'pem' }),
  };
}

function parseKey(text: string): string {
  const key = text.replace(/[\s:]/g, '').toLowerCase();
  if (/^[0-9a-f]{64}$/.test(key)) return key;
  throw new Refusal(`"${text}" is not a public key. Give the 64 hex digits that "archive create" printed.`);
}

/** No key is trusted on the bag's own word: only this studio's, and the one that the user expects. */
export async function checkSigner(
  bag: Bag,
  key: string | undefined,
  findings: Findings,
): Promise<BagCheck['signer']> {
  const expected = key === undefined ? undefined : parseKey(key);
  const names = Object.values(SIGNING_FILES);
  const [text, signature, pem] = await Promise.all(names.map((name) => readTagBytes(bag, name)));
  for (const name of names)
    if (!bag.files.has(name)) findings.add(name, 'missing', 'is missing, so nobody vouches for the archive.');
  if (!text || !signature || !pem) return null;
  const public_key = keyIn(pem);
  const signed = { public_key, value: signature.toString('hex') };
  const trust = await checkSignature(text.toString(), signed, expected ? [expected] : []);
  if (trust === 'invalid')
    findings.add(SIGNED_MANIFEST, 'invalid', 'is not what was signed, or its signature or key has changed.');
  if (expected && expected !== public_key)
    findings.add(KEY_FILE, 'invalid', `is the key ${public_key}, and not the one that you expect.`);
  return { public_key, trust };
}

/** Empty for a file that holds no key. */
function keyIn(pem: Buffer): string {
  try {
    return Buffer.from(createPublicKey(pem).export({ format: 'jwk' }).x ?? '', 'base64url').toString('hex');
  } catch {
    return '';
  }
}
