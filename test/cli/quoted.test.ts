import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { quoted } from '../../src/main/cli/command.ts';

it.skipIf(process.platform === 'win32')(
  'quotes a suggested path so that a shell reads it back whole',
  async () => {
    const awkward = fc.string({ unit: fc.constantFrom(...'a/ \'"$`\\!*~#;é'), minLength: 1 });
    const paths = ['shots/walk', '$HOME', ...(await fc.sample(awkward, 200))];
    const printed = execFileSync('sh', ['-c', `printf '%s\\n' ${paths.map(quoted).join(' ')}`]);
    expect(printed.toString().split('\n').slice(0, -1)).toEqual(paths);
    expect(quoted('shots/walk')).toBe('shots/walk');
  },
);
