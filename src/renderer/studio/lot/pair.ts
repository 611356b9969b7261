import type { Pair, TakeRole } from '../../../common/api.ts';
import type { LotPageView, LotView, TakeView } from '../../../common/lot.ts';
import { changed, navigate, useQueryParams } from '../location.ts';

export interface LotDialogProps {
  lot: LotPageView;
  onClose: () => void;
}

/** The takes named in the URL. Without any, the newest and what it revises. */
export function usePair({ takes, is_ours }: LotView): [Pair, (pair: Pair | null) => void] {
  const query = useQueryParams();
  const named = (name: string | null | undefined): TakeView | undefined =>
    takes.find((take) => take.name === name);
  const chosen = named(query.get('new'));
  const after = chosen ?? takes.at(-1);
  const before =
    chosen && query.has('old')
      ? named(query.get('old'))
      : (named(after?.parent) ?? (is_ours ? takes[takes.indexOf(after as TakeView) - 1] : undefined));
  const choose = (pair: Pair | null): void =>
    navigate(changed({ old: pair && (pair.before ?? ''), new: pair?.after, frame: null, share: null }), {
      replace: true,
    });
  return [{ before: before?.name, after: after?.name }, choose];
}

/** Puts a take in a role. If it had the other role the two swap, and the old take can be put away. */
export function withRole(pair: Pair, role: TakeRole, name: string): Pair {
  const other = role === 'before' ? 'after' : 'before';
  if (pair[role] === name) return role === 'before' ? { after: pair.after } : pair;
  const next = { [role]: name, [other]: pair[other] === name ? pair[role] : pair[other] };
  return next.after === undefined ? pair : next;
}
