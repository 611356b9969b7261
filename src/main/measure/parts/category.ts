import type { Category } from '../../doodles/index.ts';
import { findDesign, recordedCategory } from '../../lots/index.ts';
import { isLack, notApplicable, notRun } from '../finding.ts';
import type { OpenSubject, Supplier } from '../subject.ts';

export default {
  depends: async ({ lot }) => ({ category: await recordedCategory(lot) }),
  supply: async (subject) => {
    const { lot, reference, model } = subject;
    const name = (await recordedCategory(lot)) ?? (await categoryOfShot(subject));
    if (name) return { name };
    return (reference ?? model ?? (await findDesign(lot))) === null
      ? notApplicable('This is for doodles. To use it, give the lot a category, such as "camel".')
      : notRun('Give the lot a category, such as "camel", to say what is drawn.', 'category');
  },
} satisfies Supplier<Category>;

async function categoryOfShot(subject: OpenSubject): Promise<string> {
  const shot = await subject.part('shot');
  return !isLack(shot) && typeof shot.category === 'string' ? shot.category.trim() : '';
}
