import type { TestEntry } from '../../common/measure/registry.ts';
import type { Finding } from './finding.ts';
import type { Specimen } from './specimen.ts';

export default async function examine({
  test,
  specimen,
}: {
  test: TestEntry;
  specimen: Specimen;
}): Promise<Finding> {
  const { default: method } = await import(`./tests/${test.method}.ts`);
  return method(specimen, test.bar);
}
