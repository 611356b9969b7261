import { randomBytes } from 'node:crypto';
import type { Requests } from '../../common/formats/requests.ts';
import { Refusal } from '../../common/refusal.ts';
import type { HandedScreenView } from '../../common/review/index.ts';
import { lotKey } from '../catalog/index.ts';
import {
  beginTurn,
  endTurn,
  invitationOfToken,
  isDone,
  type LotOfRound,
  nextInQueue,
  noteProgress,
  type Queue,
  queueStanding,
  SeatRefusal,
  type Turn,
  tokenOf,
} from '../seats/index.ts';
import { oneAtATime } from '../system/index.ts';
import type { Guest } from './critic/sitting.ts';
import type { Workspace } from './workspace.ts';

interface Handed {
  turn: Turn;
  line: Queue;
  /** Where in the studio the host was. */
  back: string;
}

/** Whether the screen is in a critic's hands. While it is, the server keeps the studio shut. */
export class Handover {
  readonly token = randomBytes(24).toString('hex');
  readonly path = `/screen/${this.token}/`;
  readonly #workspace: Workspace;
  readonly #lotOfRound: LotOfRound;
  #handed: Handed | null = null;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#lotOfRound = (round) => workspace.lotOfRound(round);
  }

  get isOn(): boolean {
    return this.#handed !== null;
  }

  begin({ lot, round, seat, invitation, others = [], back }: Requests['handover']): Promise<void> {
    return oneAtATime(this.token, async () => {
      this.requireOff();
      const line = lot && round ? { lot: await this.#workspace.current.lot(lot), round } : { others };
      const turn = await beginTurn(await nextInQueue(line, { seat, invitation }), this.#lotOfRound);
      this.#handed = { turn, line, back };
    });
  }

  requireOff(): void {
    if (this.isOn) throw new Refusal('The screen is handed over to a critic. Go back to the studio first.');
  }

  async admit(id: string): Promise<Guest> {
    const { turn } = this.#current();
    if (turn.invitation.id === id) return { ...(await invitationOfToken(tokenOf(turn.invitation))), turn };
    throw new SeatRefusal('unknown_seat', 'Another critic has the screen now. Reload the page.');
  }

  async desk(): Promise<HandedScreenView> {
    const { turn, line } = this.#current();
    const is_done = await isDone(turn.invitation, this.#lotOfRound);
    const standing = is_done
      ? await queueStanding(line, this.#lotOfRound)
      : { waiting: [], can_close: false };
    return { invitation: turn.invitation.id, is_done, ...standing };
  }

  async noteProgress(): Promise<void> {
    if (this.#handed) await noteProgress(this.#handed.turn, this.#lotOfRound);
  }

  seatNext(invitation: string | null): Promise<HandedScreenView> {
    return oneAtATime(this.token, async () => {
      const handed = this.#current();
      if (!(await this.desk()).waiting.some((each) => each.invitation === invitation))
        throw new SeatRefusal('unknown_seat', 'That critic is not waiting for the screen.');
      const next = await nextInQueue(handed.line, { invitation: invitation ?? undefined });
      await endTurn(handed.turn, this.#lotOfRound);
      handed.turn = await beginTurn(next, this.#lotOfRound);
      return this.desk();
    });
  }

  /** Opens the studio again, and returns the place in it to go to. Leaving early stays on the round's record. */
  leave(way: 'done' | 'early' | 'close'): Promise<string> {
    return oneAtATime(this.token, async () => {
      const { turn, line, back } = this.#current();
      if (way !== 'early' && !(await this.desk()).is_done)
        throw new SeatRefusal('not_watched', 'This critic has not finished.');
      await endTurn(turn, this.#lotOfRound);
      this.#handed = null;
      if (way !== 'close' || !('round' in line)) return back;
      return `/lots/${lotKey(line.lot.path)}/rounds/${line.round}/closing`;
    });
  }

  #current(): Handed {
    if (this.#handed) return this.#handed;
    throw new SeatRefusal('unknown_seat', 'The screen is no longer handed over. Reload the page.');
  }
}
