// Handing a screening out: each person's link, a page of codes to print, or a packet each.

import { dirname, join, resolve } from 'node:path';
import { html, raw } from 'hono/html';
import { renderSVG } from 'uqr';
import type { Invitation } from '../../common/formats/invitation.ts';
import { freeName, suggestFolderName } from '../../common/names.ts';
import { type HandedOut, type InvitationView, LINK_PAGE_ADVICE } from '../../common/review/index.ts';
import type { Work } from '../../common/work.ts';
import { findLots, lotOfRoundIn } from '../catalog/index.ts';
import { type Lot, lotAt } from '../lots/index.ts';
import { writePacket } from '../packets/index.ts';
import { allRankingStatuses } from '../rankings/index.ts';
import { allRoundStatuses, roundAllows } from '../rounds/index.ts';
import { inviteAllByLink } from '../seats/index.ts';
import { exportFile, messageOrThrow, PRIVATE, pageShell } from '../system/index.ts';
import { attemptEach } from './attempts.ts';
import type { Screening } from './record.ts';
import { readScreening, type ScreeningAddress, screeningNames } from './record.ts';
import { type Audience, inviteAudience, requireOpened } from './seating.ts';
import { viewScreening } from './view.ts';

interface HandOut {
  folder: string;
  /** What each file's name starts with. */
  title: string;
  /** Everyone who could get a file, so that each keeps their file's name whoever else does. */
  everyone: string[];
  /** What the progress says. */
  label: string;
}

interface NamedLink {
  name: string;
  url: string;
}

const STYLE = `
body { margin: 1cm; background: white; color: black; font: 11pt system-ui, sans-serif; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(5.5cm, 1fr)); }
section { padding: 0.4cm; border: 1px dashed #888; text-align: center; overflow-wrap: anywhere; break-inside: avoid; }
h2 { margin: 0; font-size: 13pt; }
svg { width: 4.5cm; }
a { display: block; color: inherit; font-size: 7pt; }`;

interface OpenLinks {
  links: { lot: Lot; invitation: InvitationView }[];
  /** Lots that could not be read. The others are shared all the same. */
  problems: string[];
}

/** Has a page written for each of `names`. `write` resolves to its warnings, and one failure stops no other. */
export async function handOut(
  { folder, title, everyone, label }: HandOut,
  names: string[],
  write: (name: string, path: string, work: Work) => Promise<string[]>,
  work: Work,
): Promise<HandedOut> {
  const stems: string[] = [];
  for (const name of everyone) stems.push(freeName(suggestFolderName(name), stems));
  const files = names.map((name) => ({
    name,
    path: join(resolve(folder), `${title} - ${stems[everyone.indexOf(name)]}.html`),
  }));
  const written = await attemptEach(files, label, ({ name, path }, inner) => write(name, path, inner), work);
  return {
    folder: resolve(folder),
    files: written.flatMap(({ item, result }) => (result ? item : [])),
    warnings: written.flatMap(({ item, result = [] }) => result.map((warning) => `${item.name}: ${warning}`)),
    problems: written.flatMap(({ item, problem }) => (problem ? `${item.name}: ${problem}` : [])),
  };
}

/** One packet for each person, in `folder`. */
export async function writePackets(
  screening: Screening,
  { folder, ...audience }: Audience & { folder: string },
  work: Work = {},
): Promise<HandedOut> {
  const { invitations, warnings } = await inviteAudience(screening, 'packet', audience);
  const byName = new Map(invitations.map((invitation) => [String(invitation.name), invitation]));
  const lotOfRound = await lotOfRoundIn(screening.folder);
  const write = async (name: string, output: string, inner: Work): Promise<string[]> =>
    (await writePacket(byName.get(name) as Invitation, lotOfRound, { output }, inner)).warnings;
  const everyone = requireOpened(screening).people.map(({ name }) => name);
  const order = { folder, title: screening.name, everyone, label: 'Writing the packets' };
  const handed = await handOut(order, [...byName.keys()], write, work);
  return { ...handed, warnings: [...warnings, ...handed.warnings] };
}

/** Everyone's name and QR code on a page, to print and cut up. */
export async function saveLinkPage(title: string, links: NamedLink[], path: string): Promise<void> {
  const cards = links.map(
    ({ name, url }) =>
      html`<section><h2 dir="auto">${name}</h2>${raw(renderSVG(url, { border: 4 }))}<a href="${url}">${url}</a></section>\n`,
  );
  const [start, end] = pageShell({ title, style: STYLE });
  const body = await html`<h1 dir="auto">${title}</h1>\n<p>${LINK_PAGE_ADVICE}</p>\n<main>${cards}</main>\n`;
  await exportFile(path, start + body + end, { mode: PRIVATE });
}

/** A link for every seat in a folder that waits for a critic. One that holds several seats comes once. */
export async function linksToOpenSeats(folder: string): Promise<OpenLinks> {
  const links = new Map<string, OpenLinks['links'][number]>();
  const paths = await findLots(folder);
  const problems = await inviteToScreenings([folder, ...paths.map(dirname)]);
  const invite = async (path: string): Promise<void> => {
    const lot = await lotAt(path);
    if (!lot) return;
    const rankings = (await allRankingStatuses(lot)).map((each) => ({ ...each, round: each.ranking }));
    for (const { round, state, sealed_here } of [...(await allRoundStatuses(lot)), ...rankings]) {
      if (!roundAllows(state, 'answer') || !sealed_here) continue;
      for (const invitation of await inviteAllByLink(lot, round))
        links.set(invitation.id, { lot, invitation });
    }
  };
  for (const path of paths) await invite(path).catch((error) => problems.push(messageOrThrow(error)));
  return { links: [...links.values()], problems };
}

/** Gives a link to everyone who still needs one in these folders' open screenings, and resolves to any problems. */
async function inviteToScreenings(folders: string[]): Promise<string[]> {
  const addresses: ScreeningAddress[] = [];
  for (const folder of new Set(folders))
    for (const name of await screeningNames(folder)) addresses.push({ folder, name });
  const invite = async (address: ScreeningAddress): Promise<void> => {
    if ((await viewScreening(address)).state === 'open')
      await inviteAudience(await readScreening(address), 'link', {});
  };
  return (await attemptEach(addresses, 'Making the links', invite, {})).flatMap(
    ({ problem }) => problem ?? [],
  );
}
