import type { Grey } from '../../media/index.ts';
import { type Trace, traceGrey } from './trace.ts';

export default function trace({ grey, name }: { grey: Grey; name: string }): Trace {
  return traceGrey(grey, name);
}
