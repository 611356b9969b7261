// How to check a bag with tools that are not Sweatbox.
import type { BagFacts, LotInBag } from '../bag-facts.ts';
import { bagCommands, chainCommand } from '../check-commands.ts';
import { bullets, type Content, facts, html, type Markup, section } from './markup.ts';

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

function ledgerCheck({ file, anchor }: NonNullable<LotInBag['ledger']>): Content {
  return html`<details><summary>Check the chain of <code>${file}</code></summary>
<p>Python 3 follows its hashes, and should print the length and last hash that were signed: <code>${anchor.entries} ${anchor.head}</code>.</p>
${command(chainCommand(file))}
</details>\n`;
}

function command(text: string): Markup {
  return html`<pre class="command">${text}</pre>\n`;
}
