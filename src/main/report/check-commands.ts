// Commands that check a bag without Sweatbox, to be run at its top.
import type { Anchor } from '../../common/formats/anchor.ts';
import { canonicalJson } from '../ledger/index.ts';

/** What comes before the 32 bytes of an Ed25519 key in the form that OpenSSL reads (RFC 8410). */
const KEY_PREFIX = '302a300506032b6570032100';

const FOLLOW_CHAIN = `
import hashlib, json, sys
count, head = 0, "0" * 64
for line in open(sys.argv[1], encoding="utf-8-sig"):
    entry = json.loads(line)
    stated = entry.pop("id")
    text = json.dumps(entry, sort_keys=True, separators=(",", ":"))
    assert entry["previous_hash"] == head, "the chain is broken"
    count, head = count + 1, hashlib.sha256(text.encode()).hexdigest()
    assert head == stated, "an entry has changed"
print(count, head)
`;

type Tool = 'coreutils' | 'shasum' | 'certutil' | 'bagit' | 'sweatbox';

export function manifestCommands(digest: string): Record<Tool, string> {
  // A manifest spells "%" as "%25", which these tools do not know.
  const lines = `sed 's/%25/%/g' manifest-${digest}.txt tagmanifest-${digest}.txt`;
  return {
    coreutils: `${lines} | ${digest}sum -c -`,
    shasum: `${lines} | shasum -a ${digest.replace('sha', '')} -c -`,
    certutil: `certutil -hashfile data\\FOLDER\\FILE ${digest.toUpperCase()}`,
    bagit: 'bagit.py --validate .',
    sweatbox: 'sweatbox archive verify .',
  };
}

export function chainCommand(ledger: string): string {
  return `python3 -c ${quoted(FOLLOW_CHAIN)} ${quoted(ledger)}`;
}

/** They work in a folder of their own, and so add nothing to the bag. */
export function anchorCommands({ signature, ...facts }: Anchor): string {
  const decoded = (hex: string): string =>
    `echo ${Buffer.from(hex, 'hex').toString('base64')} | openssl base64 -d -A`;
  return [
    '(cd "$(mktemp -d)"',
    `printf %s ${quoted(canonicalJson(facts))} > anchor`,
    `${decoded(KEY_PREFIX + signature.public_key)} > key`,
    `${decoded(signature.value)} > signature`,
    'openssl pkey -pubin -inform DER -in key -text -noout',
    'openssl pkeyutl -verify -pubin -keyform DER -inkey key -rawin -in anchor -sigfile signature)',
  ].join('\n');
}

/** For a POSIX shell. */
function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
