// How to check a bag with tools that are not Sweatbox.

import { html } from 'hono/html';
import type { BagFacts, LotInBag } from '../lot-report.ts';
import { bullets, facts, type Markable, type Markup, section } from './markup.ts';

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

export function bagSection(bag: BagFacts, id: string): Markup {
  const { digest, publicKey, missing, lots } = bag;
  const commands = bagCommands(bag);
  const ledgers = lots.flatMap(({ ledger }) => ledger ?? []);
  return section(
    id,
    'Checking this archive',
    html`
<p>This page is part of a BagIt 1.0 bag (RFC 8493). The lots are under <code>data</code>, byte for byte, and
<code>manifest-${digest}.txt</code> lists a hash of each file. Unzip the bag if need be, and open a terminal in the folder
that holds <code>bagit.txt</code>.</p>
<h3>Is every file as it was?</h3>
<p>On Linux, every line should end in OK:</p>${command(commands.linux)}
<p>On macOS, likewise:</p>${command(commands.mac)}
<p>On Windows, hash any one file, and compare the result with its line in the manifest:</p>${command(commands.windows)}
<p>The Library of Congress's <code>bagit</code> for Python also finds files that have been added. Its version 1.9 wrongly
reports a file with <code>%</code> in its name as missing.</p>${command(commands.bagit)}
<p>Sweatbox checks all that, and each ledger, receipt and cited hash:</p>${command(commands.sweatbox)}
<h3>Who vouches for it?</h3>
<p>Hashes show damage, but whoever changes a file on purpose can change its hash too. So the studio signed a list
of the hashes, and the length and last hash of each ledger. That proves something only if this Ed25519 key is one that you know from elsewhere.</p>
${facts([['Public key', html`<code>${publicKey}</code>`]])}
<p>With OpenSSL 3, see that the bag has that key, that the key signed the list, and that the files match the list:</p>
${[commands.key, commands.signature, commands.signedFiles].map(command)}
${ledgers.map(ledgerCheck)}
<h3>What could not be found?</h3>
${missing.length === 0 ? html`<p>Nothing: every file that the lots cite is here.</p>` : html`<p>These files are cited, but were not there when the archive was made.</p>`}
${bullets(missing.map((file) => html`<code>${file}</code>`))}`,
  );
}

function ledgerCheck({ file, anchor }: NonNullable<LotInBag['ledger']>): Markable {
  return html`<details><summary>Check the chain of <code>${file}</code></summary>
<p>Python 3 follows its hashes, and should print the length and last hash that were signed: <code>${anchor.entries} ${anchor.head}</code>.</p>
${command(chainCommand(file))}
</details>\n`;
}

function command(text: string): Markup {
  return html`<pre class="command">${text}</pre>\n`;
}

/** Commands that check a bag without Sweatbox, to be run at its top. */
function bagCommands({ digest, signed }: BagFacts): Record<Check, string> {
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

function chainCommand(ledger: string): string {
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
