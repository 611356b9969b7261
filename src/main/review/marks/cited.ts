import type { Receipt } from '../../../common/formats/receipt.ts';
import type { Citation } from '../../lots/citation.ts';

/** The frames, guides and target sets to which a receipt binds its pins. */
export function pinCitations({ marks = [] }: Receipt): Citation[] {
  return marks.flatMap(({ resolution }) => {
    if (!resolution || resolution.status === 'not_applicable') return [];
    return (['targetSet', 'sourceFrame', 'guideManifest'] as const).flatMap((part) => {
      const [file, sha256] = [resolution[`${part}Ref`], resolution[`${part}Hash`]];
      return file && sha256 ? { file, sha256 } : [];
    });
  });
}
