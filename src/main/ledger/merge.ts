// Makes one chain of the branches that a git merge left in one file (L15).
import { Chain, GENESIS } from './chain.ts';
import { seal } from './entry.ts';
import { parseExact } from './exact.ts';
import type { ExactInput } from './input.ts';
import { type Flaw, type Link, tampered } from './link.ts';
import { payloadHash } from './payload.ts';

/** An entry of a later branch, and the entry that stands for it in the merged chain. */
export interface Move {
  revision: string;
  id: string;
  new_revision: string;
  new_id: string;
}

/** A branch as far as one of its entries. */
interface Branch {
  length: number;
  /** The branch's revisions that have another name in the merged chain. */
  renamed: ReadonlyMap<string, string>;
}

export class Merge {
  readonly chain = new Chain();
  readonly moves: Move[] = [];
  readonly #branches = new Map<string, Branch>([[GENESIS, { length: 0, renamed: new Map() }]]);
  readonly #recorded = new Map<string, Pick<Link, 'id' | 'revision'>>();

  /** Whether the entry `id` was among those taken. */
  took(id: string): boolean {
    return this.#branches.has(id);
  }

  /** Returns the entry to write for `link`, or null when the merged chain already holds its input. */
  take(link: Link): Link | Flaw | null {
    if (this.took(link.id)) return null;
    const branch = this.#branches.get(link.previous);
    if (branch?.length !== link.sequence - 1) {
      return tampered('The entry follows none above it: a line was dropped, moved or replaced.');
    }
    const parent = link.parent === null ? null : (branch.renamed.get(link.parent) ?? link.parent);
    // The suffix comes from the content, so every clone that mends this fork picks the same name, and an
    // entry that one of them has moved is known again when their ledgers meet.
    const payload = payloadHash(link);
    const suffix = `~${payload.slice(0, 8)}`;
    const identity = JSON.stringify([payload, link.revision.replaceAll(suffix, ''), parent]);
    const earlier = this.#recorded.get(identity);
    if (earlier) {
      this.#note(link, branch, earlier);
      return null;
    }
    const next = this.#atHead(link, parent, suffix);
    const objection = this.chain.objectionTo(next);
    if (objection) return objection;
    this.chain.add(next);
    this.#recorded.set(identity, { id: next.id, revision: next.revision });
    this.#note(link, branch, next);
    return next;
  }

  #atHead(link: Link, parent: string | null, suffix: string): Link {
    if (link.previous === this.chain.head) return link;
    let { revision } = link;
    while (this.chain.has(revision)) revision += suffix;
    const { input } = parseExact(link.text, 'The entry') as { input: ExactInput };
    return seal({ ...input, revision, parent }, this.chain.length + 1, this.chain.head);
  }

  #note({ id, revision }: Link, branch: Branch, now: Pick<Link, 'id' | 'revision'>): void {
    const renamed =
      now.revision === revision ? branch.renamed : new Map(branch.renamed).set(revision, now.revision);
    this.#branches.set(id, { length: branch.length + 1, renamed });
    if (now.id !== id) this.moves.push({ revision, id, new_revision: now.revision, new_id: now.id });
  }
}
