import type { Drawing } from '../../../common/geometry.ts';
import { categoryKey } from '../../../common/measure/index.ts';
import { type Classifier, classify, modelInUse, openModel } from '../../doodles/index.ts';
import { modelHashes, referenceHashes } from '../doodle-inputs.ts';
import { isLack, notRun } from '../finding.ts';
import type { OpenSubject, Supplier } from '../subject.ts';

/** Enough to tell, within about seven points, what percentage of real doodles pass. */
const REAL_DOODLES_TRIED = 200;

export default {
  depends: async (subject) => {
    const model = await modelHashes(subject);
    return model && { model, doodles: await referenceHashes(subject) };
  },
  supply: async (subject, work) => {
    const found = await subject.part('category');
    if (isLack(found)) return found;
    const category = found.name;
    const folder = subject.model ?? (await modelInUse());
    if (folder === null) return notRun('Add a classifier, to say what each drawing looks like.', 'model');
    const model = await openModel(folder);
    const label = model.labels.indexOf(categoryKey(category));
    if (label < 0) {
      return notRun(
        `The model "${model.name}" does not know "${category}". Change the lot's category, or add a model that does.`,
      );
    }
    const scene = await subject.part('scene');
    if (isLack(scene)) return scene;
    const characters = scene.cels.map(({ character }) => character);
    const readings = await classify(model, label, characters, work);
    const real = await classify(model, label, await realDoodlesOf(subject, category), work);
    return {
      category,
      model: { name: model.name, digest: model.digest },
      readings,
      realDoodles: real.map(({ probability }) => probability),
    };
  },
} satisfies Supplier<Classifier>;

async function realDoodlesOf(subject: OpenSubject, category: string): Promise<Drawing[]> {
  const references = await subject.part('references');
  if (isLack(references) || categoryKey(references.word) !== categoryKey(category)) return [];
  return references.drawings.slice(0, REAL_DOODLES_TRIED).map((text) => JSON.parse(text));
}
