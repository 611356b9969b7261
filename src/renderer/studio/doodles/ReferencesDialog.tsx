import { type ReactElement, useState } from 'react';
import { QUICK_DRAW_CREDIT, quickDrawAddress } from '../../../common/measure/doodles.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { MediaField } from '../forms/MediaField.tsx';
import type { Picked } from '../forms/picked.ts';
import type { Typed } from '../forms/TaskDialog.tsx';
import { upload } from '../forms/upload.ts';
import { runTask } from '../server.ts';
import { SourceDialog } from './SourceDialog.tsx';

export function ReferencesDialog({
  category,
  onClose,
}: {
  category: string;
  onClose: () => void;
}): ReactElement {
  const [picked, setPicked] = useState<Picked>();
  const submit = async (typed: Typed, work: Work): Promise<unknown> => {
    const address = typed('address');
    if (address) return runTask('references', { category, address }, work);
    if (!picked) throw new Refusal('Choose the file of doodles first.');
    return runTask('references', { category, file: await upload(picked, work) }, work);
  };
  const hint = 'Drop a Quick, Draw! file, with one doodle on each line';
  return (
    <SourceDialog
      title="Add real doodles"
      address={quickDrawAddress(category)}
      credit={QUICK_DRAW_CREDIT}
      localField={<MediaField label="Doodles" hint={hint} isRecord value={picked} onChange={setPicked} />}
      onSubmit={submit}
      onClose={onClose}
    >
      Keys are compared with people's own doodles of “<bdi>{category}</bdi>”. Sweatbox keeps the first 2.5 MB,
      for every lot of that category.
    </SourceDialog>
  );
}
