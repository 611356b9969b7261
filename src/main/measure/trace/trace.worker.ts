import type { Grey } from '../../media/pictures/grey.ts';
import { traceGrey } from './trace.ts';
import type { Trace } from './types.ts';

export default function trace({ grey, name }: { grey: Grey; name: string }): Trace {
  return traceGrey(grey, name);
}
