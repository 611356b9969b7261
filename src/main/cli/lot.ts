import type { Command } from 'commander';
import { describeStanding } from '../../common/cut.ts';
import type { Alignment, Framing } from '../../common/formats/alignment.ts';
import type { LotCheck, LotSummary } from '../../common/lot.ts';
import { stageName } from '../../common/measure/index.ts';
import { parseInterval, parseRect, parseWhole } from '../../common/numbers.ts';
import { parseRate } from '../../common/rate.ts';
import { Refusal } from '../../common/refusal.ts';
import { STATUS_WORDS } from '../../common/review/index.ts';
import { counted, listed } from '../../common/words.ts';
import type { NewLot } from '../lots/index.ts';
import { EXIT_FAULT, type OutputFlags, print, product, warn, withProgress } from './command.ts';
import { addLotMending } from './mistakes.ts';

type Slides = Alignment['slides'];

interface AlignFlags extends Framing, OutputFlags {
  slide?: Slides;
  reset?: boolean;
}

export function addLotCommands(program: Command): void {
  const lot = program.command('lot').description("make, list, check and mend lots: one shot's folder each");

  lot
    .command('new <LOT>')
    .description('make a lot, or give one the footage, masks, doodle or category that it lacks')
    .option('--source <MEDIA>', 'the footage: a movie, a GIF or a folder of numbered images')
    .option(
      '--masks <MEDIA>',
      'the subject on each frame of the footage: images, a matte movie or polygons in JSON',
    )
    .option('--fps <RATE>', 'the rate of an image sequence (default: 24)', parseRate)
    .option(
      '--matched',
      'the drawing should match the footage, and is tested against it (the default with masks)',
    )
    .option('--loose', 'the drawing follows the footage in spirit only (the default without masks)')
    .option('--title <TEXT>', "what the studio calls it (default: the folder's name)")
    .option('--category <WORD>', 'what is drawn, such as "camel"')
    .option('--design <FILE>', 'the doodle that the character comes from, as a Quick, Draw! record')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: NewLot & OutputFlags) => {
      const { createLot } = await product();
      const { lot, created, changed, warnings } = await withProgress((work) =>
        createLot(folder, flags, work),
      );
      const { path, item } = lot;
      const parts = changed.map((part) => (part === 'reference' ? 'choice of matched or loose' : part));
      const outcome =
        parts.length > 0
          ? `Changed the lot ${path}: it now has the ${listed(parts)} that you gave.`
          : `The lot ${path} is there already, and nothing was changed.`;
      warn(warnings);
      print(flags, { id: item.id, path, title: item.title, created, changed, warnings }, [
        created ? `Made the lot ${path}` : outcome,
      ]);
    });

  lot
    .command('list <DIR>')
    .description('list the lots in a folder')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: OutputFlags) => {
      const { listLots } = await product();
      const lots = await withProgress((work) => listLots(folder, work));
      print(flags, { lots }, lots.length > 0 ? lots.flatMap(describeLot) : [`${folder} holds no lots.`]);
    });

  lot
    .command('check <LOT>')
    .description('check the ledger, and every take, approval, verdict and receipt against its hash')
    .option('--accept-ledger', 'first take the ledger as it now is, after a change of your own')
    .option('--accept-approvals', 'first take the approvals as they now are, after a change of your own')
    .option('--json', 'print JSON')
    .action(
      async (folder: string, flags: { acceptLedger?: boolean; acceptApprovals?: boolean } & OutputFlags) => {
        const { acceptApprovals, acceptLedger, checkLot, openLot } = await product();
        const lot = await openLot(folder);
        if (flags.acceptLedger) await acceptLedger(lot);
        if (flags.acceptApprovals) await acceptApprovals(lot);
        const check = await withProgress((work) => checkLot(lot, work));
        print(flags, check, describeCheck(check));
        if (!check.ok) process.exitCode = EXIT_FAULT;
      },
    );

  lot
    .command('reject-source <LOT>')
    .description('record in the ledger that the footage will not do')
    .requiredOption('--reason <TEXT>', 'why not')
    .option('--json', 'print JSON')
    .action(async (folder: string, flags: { reason: string } & OutputFlags) => {
      const { openLot, rejectSource } = await product();
      await rejectSource(await openLot(folder), flags.reason);
      print(flags, { rejected: true }, ['The ledger records that the source is rejected.']);
    });

  addAlignCommand(lot);
  addLotMending(lot);
}

function describeLot(lot: LotSummary): string[] {
  const { name, title, stage, cut, takes, latest, open_rounds, failing_tests } = lot;
  const facts = [
    stage !== null && `at ${stageName(stage)}`,
    counted(takes.length, 'take'),
    cut.take !== null && `${cut.take} is in the cut (${describeStanding(cut)})`,
    latest && !latest.is_vote_only && `${latest.revision}: ${STATUS_WORDS[latest.status].toLowerCase()}`,
    lot.open_notes > 0 && counted(lot.open_notes, 'open note'),
    failing_tests.length > 0 && `failing ${listed(failing_tests)}`,
    open_rounds.length > 0 && counted(open_rounds.length, 'open round'),
    lot.open_rankings.length > 0 && counted(lot.open_rankings.length, 'open ranking'),
  ];
  return [
    `${name}${title === name ? '' : ` (${title})`}: ${facts.filter(Boolean).join('; ')}`,
    ...(lot.gap ? [`  Gap: ${lot.gap.replaceAll('\n', '\n    ')}`] : []),
    ...lot.problems.map((problem) => `  Problem: ${problem}`),
  ];
}

function describeCheck({ ok, problems, unknown_signers }: LotCheck): string[] {
  const advice = {
    recover: ' "sweatbox ledger recover" can mend it.',
    accept: ' If the change is yours, run this again with --accept-ledger.',
    accept_approvals: ' If the change is yours, run this again with --accept-approvals.',
  };
  return [
    ...(ok ? ['Everything is as it was recorded.'] : []),
    ...problems.map(({ message, remedy }) => message + (remedy ? advice[remedy] : '')),
    ...unknown_signers.map(
      (key) => `Note: sound receipts or approvals are signed by another studio, with the key ${key}.`,
    ),
  ];
}

function addAlignCommand(lot: Command): void {
  lot
    .command('align <LOT>')
    .description(
      'trim, crop or flip the footage and slide takes against it; with no flag, show how they stand',
    )
    .option(
      '--trim <START:END>',
      "the footage's frames to use, from 0; the end is not included",
      parseInterval,
    )
    .option('--crop <X,Y,WIDTH,HEIGHT>', 'the part of the footage to show, in its pixels', parseRect)
    .option('--flip', 'mirror the footage')
    .option('--slide <TAKE=FRAMES>', 'start a take later, or earlier if negative; may be repeated', addSlide)
    .option('--reset', 'first undo all earlier alignment')
    .option('--json', 'print JSON')
    .action(async (folder: string, { json, reset, slide = [], ...framing }: AlignFlags) => {
      const { alignLot, openLot, readAlignment } = await product();
      const lot = await openLot(folder);
      const current = await readAlignment(lot);
      const undone = reset ? current.slides.map(({ take }) => ({ take, frames: 0 })) : [];
      const change = { source: { ...(!reset && current.source), ...framing }, slides: [...undone, ...slide] };
      const isChange = reset || slide.length > 0 || Object.keys(framing).length > 0;
      const alignment = isChange ? await alignLot(lot, change) : current;
      print({ json }, alignment, describe(alignment));
    });
}

function addSlide(text: string, earlier: Slides = []): Slides {
  const [, take, frames] = /^(.+)=(.+)$/.exec(text) ?? [];
  if (take && frames) return [...earlier, { take, frames: parseWhole(frames) }];
  throw new Refusal(`--slide takes a take's name and a number of frames, such as walk=-2, not "${text}".`);
}

function describe({ source: { trim, crop, flip }, slides }: Alignment): string[] {
  const lines = [
    trim && `The footage is trimmed to ${trim.start}:${trim.end}.`,
    crop && `The footage is cropped to ${crop.width}×${crop.height} at ${crop.x},${crop.y}.`,
    flip && 'The footage is flipped.',
    ...slides.map(
      ({ take, frames }) =>
        `"${take}" starts ${counted(Math.abs(frames), 'frame')} ${frames > 0 ? 'later' : 'earlier'}.`,
    ),
  ].filter((line) => typeof line === 'string');
  return lines.length > 0 ? lines : ['Everything plays as it came.'];
}
