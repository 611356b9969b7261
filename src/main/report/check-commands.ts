// Commands that check a bag without Sweatbox, to be run at its top.
import type { BagFacts } from './bag-facts.ts';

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

type Check = 'linux' | 'mac' | 'windows' | 'bagit' | 'sweatbox' | 'key' | 'signature' | 'signedFiles';

export function bagCommands({ digest, signed }: BagFacts): Record<Check, string> {
  const manifests = decoded(`manifest-${digest}.txt tagmanifest-${digest}.txt`);
  return {
    linux: `${manifests} | ${digest}sum -c -`,
    mac: `${manifests} | shasum -a ${digest.replace('sha', '')} -c -`,
    windows: `certutil -hashfile "data\\FOLDER\\FILE" ${digest.toUpperCase()}`,
    bagit: 'bagit.py --validate .',
    sweatbox: 'sweatbox archive verify .',
    key: `openssl pkey -pubin -in ${signed.key} -text -noout`,
    signature: `openssl pkeyutl -verify -pubin -inkey ${signed.key} -rawin -in ${signed.manifest} -sigfile ${signed.signature}`,
    signedFiles: `${decoded(signed.manifest)} | ${digest}sum -c -`,
  };
}

export function chainCommand(ledger: string): string {
  return `python3 -c ${quoted(FOLLOW_CHAIN)} ${quoted(ledger)}`;
}

/** A manifest spells "%" as "%25", which the hashing tools do not know. */
function decoded(manifests: string): string {
  return `sed 's/%25/%/g' ${manifests}`;
}

/** For a POSIX shell. */
function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
