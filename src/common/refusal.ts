/**
 * Input that Sweatbox will not act on. The message is for the user: it names the file, the cause and what
 * to do, in words that hold in the studio and in a terminal alike. The command line exits with 2 and the
 * server answers 4xx; any other error is a bug.
 */
export class Refusal extends Error {
  override name = 'Refusal';
  /** What only the command line adds: a flag, a command, or another program's own words. */
  readonly inTerminal?: string;

  constructor(message: string, { inTerminal }: { inTerminal?: string } = {}) {
    super(message);
    this.inTerminal = inTerminal;
  }
}
