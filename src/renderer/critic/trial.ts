import type { ReactElement } from 'react';
import type { Brief, SeatFault, TakenVerdict } from '../../common/api.ts';

export interface Failure {
  error: string;
  /** Unset when it is not known whether the studio took the request. */
  fault?: SeatFault;
}

/** One shot to judge, whether it comes from a studio or from inside a packet. */
export interface Trial {
  /** Tells its link or packet from any other in this browser, since a seat can change hands. */
  sitting: string;
  brief: () => Promise<Brief | Failure>;
  /** The strip's URL, once the brief has come. */
  strip: () => string;
  /** Whether the strip must cross a network. */
  isDistant?: boolean;
  /** Whether nobody else can open this sitting, so that the browser may keep what they sent for a correction to start from. */
  isPrivate?: boolean;
  /** Holds a name for this critic. Unset where no studio is in reach. */
  giveName?: (name: string) => Promise<{ name: string } | Failure>;
  send: (verdict: string) => Promise<Pick<TakenVerdict, 'verdict'> | Failure>;
  /** Shown in place of the thanks, where sending does not reach a studio. */
  afterword?: ReactElement;
}
