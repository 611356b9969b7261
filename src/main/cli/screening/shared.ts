import type { Command } from 'commander';
import type { ScreeningView } from '../../../common/review/screening.ts';
import type { Address } from '../../screening/record.ts';
import { type OutputFlags, print } from '../command.ts';
import { describeScreening } from './text.ts';

/** Loaded only when a command runs. */
export function screenings(): Promise<typeof import('../../screening/index.ts')> {
  return import('../../screening/index.ts');
}

export function subcommand(screening: Command, usage: string, description: string): Command {
  return screening.command(usage).description(description).option('--json', 'print JSON');
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** How every command that changes a screening ends. */
export async function printScreening(
  flags: OutputFlags,
  address: Address,
  extra: object = {},
): Promise<ScreeningView> {
  const view = await (await screenings()).viewScreening(address);
  print(flags, { ...view, ...extra }, describeScreening(view));
  return view;
}
