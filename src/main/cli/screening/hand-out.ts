// The commands that give each person something: a link, a packet or their feedback.
import type { Command } from 'commander';
import type { HandedOut } from '../../../common/review/index.ts';
import { EXIT_FAULT, type OutputFlags, print, product, quoted, warn, withProgress } from '../command.ts';
import { collect, subcommand } from './shared.ts';

interface HandOutFlags extends OutputFlags {
  output: string;
  for?: string[];
  replace?: boolean;
}

export function addHandOutCommands(screening: Command): void {
  const inviting = (usage: string, description: string): Command =>
    subcommand(screening, usage, description)
      .option('--for <NAME>', 'this person only; it can be repeated', collect)
      .option('--replace', 'revoke the link or packet that they hold, and give a new one');

  inviting('links <SCREENING>', 'give each person one link to every shot but their own')
    .option('--sheet <FILE.html>', 'also save names and QR codes, to print')
    .action(async (path: string, flags: HandOutFlags & { sheet?: string }) => {
      const { addressOf, inviteAudience, linkPath, readScreening, saveLinkPage } = await product();
      const found = await readScreening(addressOf(path));
      const { invitations, warnings } = await inviteAudience(found, 'link', { ...flags, names: flags.for });
      const { sharedUrl } = await import('../../server/index.ts');
      const base = sharedUrl(await (await product()).lastSharing());
      const links = invitations.map((each) => ({ name: String(each.name), url: base + linkPath(each) }));
      if (flags.sheet) await saveLinkPage(found.name, links, flags.sheet);
      warn(warnings);
      print(flags, { links, warnings }, [
        ...links.map(({ name, url }) => `${name}: ${url}`),
        `They work while the studio shares: sweatbox serve ${quoted(found.folder)} --share`,
      ]);
    });

  inviting('packets <SCREENING>', 'save one packet for each person')
    .requiredOption('-o, --output <DIR>', 'the folder to write them into')
    .action(async (path: string, flags: HandOutFlags) => {
      const { addressOf, readScreening, writePackets } = await product();
      const found = await readScreening(addressOf(path));
      const request = { folder: flags.output, names: flags.for, replace: flags.replace };
      const next = `Take their answers back with: sweatbox review import ${quoted(found.folder)} FILE...`;
      printFiles(flags, await withProgress((work) => writePackets(found, request, work)), [next]);
    });

  subcommand(screening, 'feedback <SCREENING>', "save each author's feedback, without the critics' names")
    .requiredOption('-o, --output <DIR>', 'the folder to write it into')
    .action(async (path: string, flags: HandOutFlags) => {
      const { addressOf, readScreening, writeFeedback } = await product();
      const found = await readScreening(addressOf(path));
      printFiles(flags, await withProgress((work) => writeFeedback(found, flags.output, work)));
    });
}

function printFiles(flags: OutputFlags, handed: HandedOut, after: string[] = []): void {
  const { files, warnings, problems } = handed;
  warn(warnings);
  print(flags, handed, [
    ...files.map(({ name, path }) => `${name}: ${path}`),
    ...problems.map((problem) => `Not written: ${problem}`),
    ...after,
  ]);
  if (problems.length > 0) process.exitCode = EXIT_FAULT;
}
