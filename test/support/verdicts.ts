import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { framesToWatch } from '../../src/common/review/sitting.ts';

/** A verdict for a seat's brief, laid out as no JSON writer of ours would, to show that its bytes are kept. */
export function verdictBytes({ round, seat, strip }, opinion = {}) {
  const {
    afterSide = 'A',
    prefers = 'after',
    after = {},
    name = 'Critic 1',
    kind = 'human',
    ...rest
  } = opinion;
  const roles = strip.panels.map(({ role }) => role);
  const yes = { ready: 'yes', identity: 'yes', ...(roles.includes('source') && { event: 'yes' }) };
  const beforeSide = afterSide === 'A' ? 'B' : 'A';
  const whole = { frames_covered: strip.frames, frames_shown: framesToWatch(strip), frames_dropped: 0 };
  const verdict = {
    format_version: 1,
    round,
    seat,
    critic: { name, kind },
    preference: roles.includes('B') ? { after: afterSide, before: beforeSide, same: 'same' }[prefers] : null,
    sides: {
      [afterSide]: { ...yes, ...after },
      ...(roles.includes('B') && { [beforeSide]: { ...yes, ready: 'no' } }),
    },
    watch: Object.fromEntries(roles.map((role) => [role, whole])),
    ...rest,
  };
  return Buffer.from(JSON.stringify(verdict, null, '\t').replaceAll('\n', '\r\n'));
}

/** Which side a seat sees the new take on. A test may look where a critic cannot. */
export function sealedSide(home, round, seat = 's1') {
  const { seats } = JSON.parse(readFileSync(join(home, 'rounds', round, 'seal.json'), 'utf8'));
  return seats.find(({ id }) => id === seat).after_side;
}
