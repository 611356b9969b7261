// How entries must follow one another (L1, L13), and what it means when one does not.
import { type Flaw, type Link, tampered } from './link.ts';

export const GENESIS = '0'.repeat(64);

export class Chain {
  readonly #ids: string[] = [];
  readonly #revisions = new Set<string>();

  get length(): number {
    return this.#ids.length;
  }

  get head(): string {
    return this.#ids.at(-1) ?? GENESIS;
  }

  /** What the head was when the chain had `length` entries. */
  headAt(length: number): string | undefined {
    return length === 0 ? GENESIS : this.#ids[length - 1];
  }

  has(revision: string): boolean {
    return this.#revisions.has(revision);
  }

  /** Why `link` cannot come next, or null when it can. */
  objectionTo(link: Link): Flaw | null {
    const { sequence, previous, revision, parent } = link;
    if (sequence !== this.length + 1) return this.#outOfOrder(link);
    if (previous !== this.head) {
      return tampered('Its previous_hash is not the id of the entry before: one of the two was replaced.');
    }
    if (this.has(revision)) {
      return tampered(`"${revision}" is a duplicate revision: an earlier entry has that name.`);
    }
    if (parent !== null && !this.has(parent)) {
      return tampered(`"${revision}" has a missing parent: no earlier entry is named "${parent}".`);
    }
    return null;
  }

  add(link: Link): void {
    this.#ids.push(link.id);
    this.#revisions.add(link.revision);
  }

  #outOfOrder({ id, sequence, previous }: Link): Flaw {
    if (id === this.headAt(sequence)) return tampered(`The line repeats entry ${sequence}.`);
    if (previous === this.headAt(sequence - 1)) {
      return { kind: 'fork', reason: `A fork, as a git merge leaves: this is a second entry ${sequence}.` };
    }
    return tampered(
      `Entry ${sequence} stands where entry ${this.length + 1} belongs: a line was dropped or moved.`,
    );
  }
}
