// What the screening commands share, and a screening as lines for a terminal.

import type { Command } from 'commander';
import {
  describeProgress,
  type HandIn,
  type PersonView,
  type ScreeningState,
  type ScreeningView,
  type ShotView,
  STATE_WORDS,
  STATUS_WORDS,
  shotLabel,
} from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import type { ScreeningAddress } from '../../screening/index.ts';
import { type OutputFlags, print, product } from '../command.ts';

const CELLS = { own: '-', waiting: '.', answered: '#' };
const NEXT: Record<ScreeningState, string> = {
  draft: 'Next: "sweatbox screening open", with --roster if there are critics besides the authors.',
  opening: 'Next: "sweatbox screening open" again, to open the rest.',
  open: 'Next: "sweatbox screening links" or "packets", and "close" when the verdicts are in.',
  closed: 'Next: "sweatbox screening feedback".',
};

export function subcommand(screening: Command, usage: string, description: string): Command {
  return screening.command(usage).description(description).option('--json', 'print JSON');
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** How every command that changes a screening ends. */
export async function printScreening(
  flags: OutputFlags,
  address: ScreeningAddress,
  extra: object = {},
): Promise<ScreeningView> {
  const view = await (await product()).viewScreening(address);
  print(flags, { ...view, ...extra }, describeScreening(view));
  return view;
}

export function describeHandIn({ shots, left_out }: HandIn): string[] {
  return [
    ...shots.flatMap(({ author, shot, take, old, source, notes, question, problem }) => [
      `"${shot}" by ${author || 'nobody that its name tells'}`,
      ...Object.entries({ take, old, source }).flatMap(([role, path]) =>
        path ? `  ${role.padEnd(8)}${path}` : [],
      ),
      ...notes.map((note) => `  Note: ${note}`),
      ...(question ? [`  Question: ${question}`] : []),
      ...(problem ? [`  Problem: ${problem}`] : []),
    ]),
    ...left_out.map(({ path, why }) => `Left out: ${path}. ${why}`),
  ];
}

function describeScreening(view: ScreeningView): string[] {
  const { name, state, shots, people } = view;
  const width = Math.max(...people.map((person) => person.name.length));
  return [
    `${name} (${STATE_WORDS[state].toLowerCase()}): ${describeProgress(view)}.`,
    ...shots.map((shot, at) => `${String(at + 1).padStart(4)}  ${shotLabel(shot)}: ${standing(shot)}`),
    ...(people.length > 0 ? ['A mark for each shot, in fives: # answered, . waiting, - their own'] : []),
    ...people.map((person) => `  ${person.name.padEnd(width)}  ${progress(person)}`),
    NEXT[state],
  ];
}

function standing({ lot, state, problem, outcome, answered, seats }: ShotView): string {
  if (problem) return problem;
  if (outcome)
    return [outcome.headline, outcome.status && !outcome.is_vote_only && STATUS_WORDS[outcome.status]]
      .filter(Boolean)
      .join('. ');
  if (state === null) return `in ${lot}`;
  return `${answered} of ${counted(seats, 'seat')} answered${state === 'open' ? '' : ` (${state})`}`;
}

function progress({ shots, invitation }: PersonView): string {
  const marks = shots.map((cell) => CELLS[cell]).join('');
  return `${marks.replace(/.{5}(?=.)/g, '$& ')}  ${invitation ? `${invitation.via}, ${invitation.state}` : 'not invited'}`;
}
