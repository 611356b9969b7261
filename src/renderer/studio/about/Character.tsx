import { type ReactElement, useState } from 'react';
import type { LotPageView } from '../../../common/lot.ts';
import { Doodle } from '../../ui/Doodle.tsx';
import { CategoryDialog } from '../doodles/CategoryDialog.tsx';

export function Character({ lot }: { lot: LotPageView }): ReactElement | null {
  const [isEditing, setIsEditing] = useState(false);
  const { category, doodle, cover_credit, is_ours } = lot;
  if (!is_ours && !category && !doodle && !cover_credit) return null;
  return (
    <section aria-label="The drawing">
      <h2 className="eyebrow">The drawing</h2>
      {category && (
        <dl className="facts">
          <dt>Category</dt>
          <dd>
            <bdi>{category}</bdi>
          </dd>
        </dl>
      )}
      {!category && is_ours && (
        <p className="quiet">If it is a doodle, give it a category to measure it against real ones.</p>
      )}
      {doodle && <Doodle strokes={doodle} />}
      {cover_credit && (
        <p className="quiet" dir="auto">
          {cover_credit}
        </p>
      )}
      {is_ours && (
        <div className="actions">
          <button type="button" className="button" onClick={() => setIsEditing(true)}>
            {category ? 'Change the category' : 'Set the category'}
          </button>
        </div>
      )}
      {isEditing && <CategoryDialog lot={lot} onClose={() => setIsEditing(false)} />}
    </section>
  );
}
