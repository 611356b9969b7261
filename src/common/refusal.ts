/**
 * Input that Sweatbox will not act on. The message is for the user: it names the file, the cause and what
 * to do. The command line exits with 2 and the server answers 4xx; any other error is a bug.
 */
export class Refusal extends Error {
  override name = 'Refusal';
}
