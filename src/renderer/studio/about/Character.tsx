import { type ReactElement, useState } from 'react';
import type { LotPageView } from '../../../common/lot.ts';
import { Doodle } from '../../ui/Doodle.tsx';
import { CategoryDialog } from '../doodles/CategoryDialog.tsx';

export function Character({ lot }: { lot: LotPageView }): ReactElement | null {
  const [isEditing, setIsEditing] = useState(false);
  const { category, doodle, cover_credit } = lot;
  const canEdit = lot.is_ours && !lot.bag;
  if (!canEdit && !category && !doodle && !cover_credit) return null;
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
      {!category && canEdit && (
        <p className="quiet">If it is a doodle, give it a category to measure it against real ones.</p>
      )}
      {doodle && <Doodle strokes={doodle} />}
      {cover_credit && (
        <p className="quiet" dir="auto">
          {cover_credit}
        </p>
      )}
      {canEdit && (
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
