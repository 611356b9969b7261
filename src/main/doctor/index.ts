import { userMessage } from '../system/errors.ts';
import { CHECKS, type Check } from './checks.ts';

export interface Checked {
  id: string;
  name: string;
  /** Sweatbox works without a thing that is `absent`, and not with one that is `broken`. */
  status: 'ok' | 'absent' | 'broken';
  found: string;
  remedy: string | null;
}

export interface Diagnosis {
  ok: boolean;
  checks: Checked[];
}

export async function diagnose(): Promise<Diagnosis> {
  const checks = await Promise.all(CHECKS.map(run));
  return { ok: checks.every(({ status }) => status !== 'broken'), checks };
}

export function verdictOf({ checks }: Diagnosis): string {
  const broken = checks.filter(({ status }) => status === 'broken').map(({ name }) => name);
  return broken.length === 0 ? 'Sweatbox is ready.' : `To mend: ${broken.join(', ')}.`;
}

async function run({ id, name, without, look, remedy }: Check): Promise<Checked> {
  try {
    return { id, name, status: 'ok', found: await look(), remedy: null };
  } catch (error) {
    // A library that cannot load explains itself at length, and its first line says enough.
    const cause = userMessage(error) ?? (error as Error).message.split('\n')[0];
    const found = [cause, without].filter(Boolean).join(' ');
    return { id, name, status: without ? 'absent' : 'broken', found, remedy: remedy() };
  }
}
