import type { BagProblem } from '../../common/archive.ts';
import { keyOf } from './names.ts';

/** Gathers one problem for each file of a bag, however many checks it fails. */
export class Findings {
  readonly warnings: string[] = [];
  readonly #problems = new Map<string, BagProblem>();

  get problems(): BagProblem[] {
    return [...this.#problems.values()];
  }

  /** `cause` follows the file's name. */
  add(file: string, kind: BagProblem['kind'], cause: string): void {
    if (!this.#problems.has(keyOf(file)))
      this.#problems.set(keyOf(file), { file, kind, message: `${file} ${cause}` });
  }

  /** A lot's own account of a fault says more than a digest can, so it is added to what is known. */
  explain(file: string, message: string): void {
    const known = this.#problems.get(keyOf(file));
    if (!known) this.#problems.set(keyOf(file), { file, kind: 'invalid', message });
    else if (file.endsWith('.jsonl')) known.message += ` ${message}`;
  }
}
