// Parts a sound lot's entries and verdicts into candidates and omissions, so that each is counted once.
import type { LedgerEntry } from '../../../common/decision.ts';
import type { Reason } from '../../../common/formats/data-card.ts';
import { roundOfEntry } from '../../lots/citation.ts';
import { AlteredEvidence } from '../../review/closing/ballots.ts';
import { readRound, revealFile } from '../../review/rounds.ts';
import { userMessage } from '../../system/errors.ts';
import { isMadeUp } from '../holdings.ts';
import { candidateOf, type Setting } from './candidate.ts';
import type { Docket } from './docket.ts';
import { guessersIn, type Hearing, hear, whyNoPair } from './hearing.ts';
import type { Harvest, Omission } from './types.ts';

export class Thresher {
  private readonly harvest: Harvest;
  private readonly setting: Setting;
  private readonly signal?: AbortSignal;

  constructor(harvest: Harvest, setting: Setting, signal?: AbortSignal) {
    this.harvest = harvest;
    this.setting = setting;
    this.signal = signal;
  }

  async run(entries: LedgerEntry[], docket: Docket, trustedKeys: string[]): Promise<void> {
    const { lot, holdings } = this.setting;
    const byRound = Map.groupBy(entries, roundOfEntry);
    const kept = new Map<LedgerEntry, Harvest['candidates'][number] | null>();
    this.omit('pairs', 'no_receipt', docket.unreceipted);
    for (const [id, { round, verdicts }] of docket.rounds) {
      if (round?.record.is_catch) {
        this.omit('pairs', 'catch_trial', verdicts);
        continue;
      }
      // Closing makes one entry. Any later one that cites the round was recorded by hand.
      const [entry] = byRound.get(id) ?? [];
      if (entry && isMadeUp(entry, holdings)) {
        this.omit('pairs', 'synthetic', verdicts);
        continue;
      }
      const hearing = await this.unlessAltered(async () => {
        const heard = await hear(lot, round ?? (await readRound(lot, id)), trustedKeys);
        for (const person of guessersIn(heard)) this.harvest.guessers.push(person);
        if (entry && heard.outcome !== 'closed')
          throw new AlteredEvidence(revealFile(id), 'is missing or changed');
        if (entry) kept.set(entry, await candidateOf(entry, this.setting, heard));
        return heard;
      });
      if (hearing) this.countVerdicts(hearing, verdicts, Boolean(entry));
      else this.omit('pairs', 'altered_evidence', verdicts);
      if (entry && !hearing) kept.set(entry, null);
    }
    for (const entry of entries) {
      if (isMadeUp(entry, holdings)) {
        this.omit('episodes', 'synthetic');
        continue;
      }
      const candidate = kept.has(entry)
        ? kept.get(entry)
        : await this.unlessAltered(() => candidateOf(entry, this.setting));
      if (candidate) this.harvest.candidates.push(candidate);
      else this.omit('episodes', 'altered_evidence');
    }
  }

  private countVerdicts({ round, outcome, ballots }: Hearing, verdicts: number, hasEntry: boolean): void {
    if (outcome !== 'closed') {
      this.omit('pairs', outcome === 'open' ? 'open_round' : 'cancelled_round', verdicts);
      return;
    }
    this.omit('pairs', 'no_receipt', verdicts - ballots.length);
    for (const ballot of ballots) {
      // With no entry, closing has not finished.
      const reason = whyNoPair(round, ballot) ?? (hasEntry ? null : 'open_round');
      if (reason) this.omit('pairs', reason);
      if (ballot.trust === 'unknown_signer')
        this.harvest.unknownSigners.push(ballot.receipt.signature.public_key);
    }
  }

  private omit(set: Omission['set'], reason: Reason, count: number = 1): void {
    this.harvest.omissions.push({ set, reason, count });
  }

  private async unlessAltered<T>(read: () => Promise<T>): Promise<T | null> {
    this.signal?.throwIfAborted();
    try {
      return await read();
    } catch (error) {
      const message = userMessage(error);
      if (message === null) throw error;
      this.harvest.faults.push({ reason: 'altered_evidence', message });
      return null;
    }
  }
}
