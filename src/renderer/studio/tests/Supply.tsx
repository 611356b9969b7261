import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { Need } from '../../../common/formats/measurements.ts';
import type { TestsView } from '../../../common/measure/tests.ts';
import { isUnfinished } from '../../../common/review/rounds.ts';
import { CategoryDialog } from '../doodles/CategoryDialog.tsx';
import { ModelDialog } from '../doodles/ModelDialog.tsx';
import { ReferencesDialog } from '../doodles/ReferencesDialog.tsx';
import { withQuery } from '../location.ts';
import type { Desk } from '../lot/desk.ts';
import { FootageDialog } from '../lot/FootageDialog.tsx';
import { MasksDialog } from '../lot/MasksDialog.tsx';
import { OpenRoundDialog } from '../round/OpenRoundDialog.tsx';

interface SupplyProps {
  need: Need;
  desk: Desk;
  tests: TestsView;
}

/** The button that gives tests what they lack, where the studio can. */
export function Supply({ need, desk: { lot, pair }, tests }: SupplyProps): ReactElement | null {
  const [isOpen, setOpen] = useState(false);
  const onClose = (): void => setOpen(false);
  const link = (label: string, view: string, panel?: string): ReactElement => (
    <Link href={withQuery(`/lots/${lot.key}/${view}`, { new: tests.take, panel })} className="button">
      {label}
    </Link>
  );
  const opener = (label: string, dialog: ReactElement): ReactElement => (
    <>
      <button type="button" className="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && dialog}
    </>
  );
  // Real doodles and classifiers are the studio's own. Anything else would change the lot.
  if (lot.bag && need !== 'references' && need !== 'model') return null;
  switch (need) {
    case 'points':
      return link('Mark points', 'screen', 'points');
    case 'keys':
      return link('Mark keys', 'light', 'sheet');
    case 'category':
      return opener('Set category', <CategoryDialog lot={lot} onClose={onClose} />);
    case 'doodle':
      return opener('Add doodle', <CategoryDialog lot={lot} onClose={onClose} />);
    case 'references': {
      // It may come from the lot's doodle or from the take, and not from the lot's own record.
      const category = String(tests.results.find(({ needs }) => needs === need)?.details.category);
      return opener('Add references', <ReferencesDialog category={category} onClose={onClose} />);
    }
    case 'model':
      return opener('Add classifier', <ModelDialog onClose={onClose} />);
    case 'source_record':
      return link('Edit record', 'about');
    case 'footage':
      return opener('Add footage', <FootageDialog lot={lot} onClose={onClose} />);
    case 'masks':
      return opener('Add masks', <MasksDialog lot={lot} onClose={onClose} />);
    case 'round':
      if (lot.rounds.some((round) => isUnfinished(round) && round.after === tests.take))
        return link('See round', 'screen', 'takes');
      return opener('Ask critics', <OpenRoundDialog lot={lot} pair={pair} onClose={onClose} />);
    case 'browser':
      return null;
  }
}
