// What may be recorded (L6, L7).
import schema from '../../../schemas/ledger-input.schema.json' with { type: 'json' };
import { type StoredInput, withDefaults } from '../../common/decision.ts';
import type { LedgerInput } from '../../common/formats/ledger-input.ts';
import { Refusal } from '../../common/refusal.ts';
import { checker, exactValue } from '../system/index.ts';

/** A checked input in which any number may be a `SpelledNumber`: fit to pass on, not to compute with. */
export type ExactInput = StoredInput;

const checkSchema = checker<LedgerInput>(schema);

/** Refuses an input that breaks a rule, and otherwise fills in its defaults. */
export function storedInput(given: unknown, what: string): ExactInput {
  // The schema knows only plain numbers. NaN becomes null here, which it refuses.
  checkSchema(JSON.parse(JSON.stringify(given)), what);
  const input = withDefaults(given as LedgerInput);
  const { start, end } = input.source.interval;
  if (exactValue(end) <= exactValue(start)) {
    throw new Refusal(`${what}: source.interval must end after it starts.`);
  }
  const playback = input.critic.compared_playback;
  if (playback && playback.before_ref === playback.after_ref) {
    throw new Refusal(
      `${what}: critic.compared_playback must name a before_ref and an after_ref that differ.`,
    );
  }
  return input;
}
