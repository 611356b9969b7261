// The flags that say what a round asks, for any command that opens rounds.
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { OwnQuestion } from '../../../common/formats/requests.ts';
import type { RoundKind } from '../../../common/formats/round.ts';
import { Refusal } from '../../../common/refusal.ts';
import { ROUND_KINDS } from '../../../common/review/index.ts';
import type { NewRound } from '../../review/index.ts';

export interface KindFlags {
  kind: RoundKind;
  action?: string;
  animals?: string;
  questions?: OwnQuestion[];
}

/** `hasList` is false where one command opens rounds on many shots, which no one list fits. */
export function addKindFlags(command: Command, { hasList = true }: { hasList?: boolean } = {}): Command {
  // The three flags share one list, so that questions are asked in the order in which they were typed.
  const asking = (parse: (text: string) => OwnQuestion) => (text: string) => {
    command.setOptionValue('questions', [...(command.getOptionValue('questions') ?? []), parse(text)]);
  };
  command.addOption(
    new Option('--kind <KIND>', 'what is shown and asked').choices(ROUND_KINDS).default('ab'),
  );
  if (hasList) {
    command
      .option('--action <WORDS>', 'keys and story: what critics should name, such as "walk/stroll"', joined)
      .option('--animals <LIST>', 'story: every animal, such as "camel/dromedary, giraffe"', joined);
  }
  return command
    .option(
      '--ask <QUESTION>',
      'add a question with a typed answer',
      asking((text) => ({ text })),
    )
    .option(
      '--ask-yes-no <QUESTION>',
      'add a yes/no question',
      asking((text) => ({ text, type: 'yes_no' })),
    )
    .option(
      '--ask-choice <QUESTION>',
      'add a choice, as "The pace? | Slow | Right | Fast"',
      asking(parseChoice),
    );
}

export function askedBy({
  kind,
  action,
  animals,
  questions,
}: KindFlags): Pick<NewRound, 'kind' | 'expected' | 'questions'> {
  return { kind, expected: { action, animals }, questions };
}

export function parseCatchTrials(typed: string): NewRound['catchTrials'] {
  const kind = typed.trim().toLowerCase();
  if (kind === 'same') return true;
  if (kind === 'frozen') return kind;
  if (kind === 'reversed' || kind === 'reversed-event') return 'reversed-event';
  throw new InvalidArgumentError('Give same, frozen or reversed-event.');
}

function joined(text: string, earlier?: string): string {
  return earlier ? `${earlier}, ${text}` : text;
}

function parseChoice(typed: string): OwnQuestion {
  const [text = '', ...options] = typed.split('|');
  if (/\?\s+[^?]*[\p{L}\d]\s*$/u.test(text))
    throw new Refusal(
      `"${text.trim()}" may end in its first choice. Put | between the question and its choices.`,
    );
  return { text, type: 'choice', options };
}
