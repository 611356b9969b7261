import { AxeBuilder } from '@axe-core/playwright';

/** Legacy mode runs in the page itself, which saves loading axe into a second one. Our frames are all of one origin. */
export async function violationsOf(page) {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  return (await axe.analyze()).violations;
}
