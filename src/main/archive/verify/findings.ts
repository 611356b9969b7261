import type { BagProblem } from '../../../common/archive.ts';
import { isLitter, keyOf } from '../bag/names.ts';

/** Gathers one problem for each file of a bag, however many checks it fails. */
export class Findings {
  readonly warnings: string[] = [];
  readonly #problems = new Map<string, BagProblem>();

  get problems(): BagProblem[] {
    return [...this.#problems.values()];
  }

  has(file: string): boolean {
    return this.#problems.has(keyOf(file));
  }

  /** `cause` follows the file's name. */
  add(file: string, kind: BagProblem['kind'], cause: string): void {
    const comfort = isLitter(file) ? " It is only a file browser's own, and restoring leaves it out." : '';
    if (!this.has(file))
      this.#problems.set(keyOf(file), { file, kind, message: `${file} ${cause}${comfort}` });
  }

  addHarmless(file: string, cause: string): void {
    const message = `${file} ${cause}, which BagIt forbids. The bag can still be restored.`;
    if (!this.has(file))
      this.#problems.set(keyOf(file), { file, kind: 'invalid', message, is_harmless: true });
  }

  /** A lot's own account of a fault says more than a digest can, so it is added to what is known. */
  explain(file: string, message: string): void {
    const known = this.#problems.get(keyOf(file));
    if (!known) this.#problems.set(keyOf(file), { file, kind: 'invalid', message });
    else if (file.endsWith('.jsonl')) known.message += ` ${message}`;
  }
}
