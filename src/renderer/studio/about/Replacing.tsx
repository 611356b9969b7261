// Putting the right footage, masks, doodle, real doodles or classifier in the place of the wrong ones.
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { LotView } from '../../../common/lot.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { DialogButton } from '../../ui/index.ts';
import { api, follow, lotApi, queryOf } from '../client/index.ts';
import {
  FootageExtras,
  type FootageKey,
  MASKS_HINT,
  MEDIA_HINT,
  MediaField,
  More,
  TaskDialog,
  type Typed,
  typedReference,
  uploadAll,
  usePicks,
} from '../forms/index.ts';
import { offerUndo, RemoveButton } from '../mistakes/index.ts';
import { ModelDialog, ReferencesDialog } from './DoodleDialogs.tsx';

const PARTS = {
  source: {
    label: 'Footage',
    hint: MEDIA_HINT,
    about: 'The old footage goes to the bin with its masks, trim and crop. Rounds that showed it keep it.',
  },
  masks: {
    label: 'Masks',
    hint: MASKS_HINT,
    about: 'The old masks go to the bin, and the takes are measured again.',
  },
  design: {
    label: 'Doodle',
    hint: "The character's pen strokes, as a Quick, Draw! file. A picture will not do",
    about: 'The old doodle goes to the bin. Rounds that showed it keep it.',
  },
};

interface ReplaceProps {
  lot: LotView;
  part: keyof typeof PARTS;
}

export function ReplaceButton({ lot, part }: ReplaceProps): ReactElement | null {
  if (!lot.is_ours || lot.bag) return null;
  return (
    <DialogButton dialog={(onClose) => <ReplaceDialog lot={lot} part={part} onClose={onClose} />}>
      Replace the {PARTS[part].label.toLowerCase()}
    </DialogButton>
  );
}

function ReplaceDialog({ lot, part, onClose }: ReplaceProps & { onClose: () => void }): ReactElement {
  const { label, hint, about } = PARTS[part];
  const picks = usePicks<FootageKey | 'design'>();
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    if (!picks.picked[part]) throw new Refusal(`Choose the ${label.toLowerCase()} first.`);
    const json = { fps: typed('fps'), ...typedReference(typed), ...(await uploadAll(picks.picked, work)) };
    offerUndo((await follow(lotApi.replace.$post({ param: { lot: lot.key }, json }), work)).removed[0]);
  };
  return (
    <TaskDialog
      title={`Replace the ${label.toLowerCase()}`}
      submitLabel="Replace"
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="quiet">{about}</p>
      <MediaField label={label} hint={hint} isRecord={part === 'design'} {...picks.bind(part)} />
      {part === 'source' && (
        <More>
          <FootageExtras picks={picks} />
        </More>
      )}
    </TaskDialog>
  );
}

/** What the lot's drawings are measured against. The studio keeps these for every lot. */
export function Standards({ lot }: { lot: LotView }): ReactElement | null {
  const { references, classifier } =
    useQuery(queryOf(lotApi.standards, { param: { lot: lot.key } })).data ?? {};
  if (!references && !classifier) return null;
  return (
    <section aria-label="Measured against">
      <h2 className="eyebrow">Measured against</h2>
      <p className="quiet">
        The studio keeps these for every lot. What you replace or remove goes to the bin.
      </p>
      {references && (
        <div className="actions">
          <span>
            Real doodles of “<bdi>{references}</bdi>”
          </span>
          <DialogButton
            aria-label="Replace the real doodles"
            dialog={(onClose) => <ReferencesDialog category={references} onClose={onClose} />}
          >
            Replace
          </DialogButton>
          <RemoveButton
            aria-label="Remove the real doodles"
            remove={(work) => follow(api.references.remove.$post({ json: { name: references } }), work)}
          >
            Remove
          </RemoveButton>
        </div>
      )}
      {classifier && (
        <div className="actions">
          <span>
            The classifier <bdi>{classifier}</bdi>
          </span>
          <DialogButton
            aria-label="Replace the classifier"
            dialog={(onClose) => <ModelDialog onClose={onClose} />}
          >
            Replace
          </DialogButton>
          <RemoveButton
            aria-label="Remove the classifier"
            remove={(work) => follow(api.models.remove.$post({ json: { name: classifier } }), work)}
          >
            Remove
          </RemoveButton>
        </div>
      )}
    </section>
  );
}
