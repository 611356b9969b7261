import type { Parts } from './specimen.ts';
import type { Supplier } from './subject.ts';

/** Each is loaded when it is first needed. The bundler takes in every file that the pattern can name. */
export async function supplierOf<Name extends keyof Parts>(name: Name): Promise<Supplier<Parts[Name]>> {
  return (await import(`./parts/${name}.ts`)).default;
}
