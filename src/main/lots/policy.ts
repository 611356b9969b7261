import { dirname, join } from 'node:path';
import policySchema from '../../../schemas/policy.schema.json' with { type: 'json' };
import type { Policy } from '../../common/formats/policy.ts';
import { unlessMissing } from '../system/errors.ts';
import { readJson } from '../system/json.ts';
import { forgivingChecker } from '../system/schema.ts';
import type { Lot } from './lot.ts';

const checkPolicy = forgivingChecker<Policy>(policySchema);

/** The rules in the sweatbox.json beside a lot, with their defaults. */
export async function readPolicy(lot: Lot): Promise<Required<Policy>> {
  const path = join(dirname(lot.path), 'sweatbox.json');
  lot.consulted?.add(path);
  const policy = await unlessMissing(readJson(path, checkPolicy));
  return { format_version: 1, panel_size: 1, trusted_keys: [], ...policy };
}
