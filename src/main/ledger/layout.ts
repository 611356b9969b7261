// A pattern for the line that a writer makes of a valid input: canonical, complete and in sorted order.
// It must never match what the schema refuses. It may miss a valid line, which is then read the long way.
import schema from '../../../schemas/ledger-input.schema.json' with { type: 'json' };
import type { StoredInput } from '../../common/decision.ts';

const { raw } = String;
const { action, claims, critic, measured_tests, source } = schema.properties;

const PLAIN = raw`[ !#-\[\]-~]*`;
const ESCAPE = raw`\\(?:["\\bfnrt]|u(?!000[89acd]|00[2-6]|007[^f])[0-9a-f]{4})`;
const STRING = `"${PLAIN}(?:${ESCAPE}${PLAIN})*"`;
/** A string whose first character is surely not white space. */
const TEXT = raw`(?!"(?:[" ]|\\[fnrt]|\\u(?:00[018a]|1680|20[0-5]|3000)))${STRING}`;
/** An integer short enough to be exact, or a float, whose spelling is left to be checked. */
const NUMBER = raw`(?:0|-?[1-9]\d{0,14}|-?\d+[.e][\d.e+-]+)`;
const BOOLEAN = '(?:true|false)';
const FLAG = '(?:true|false|"unknown")';

const oneOf = (rule: { enum: string[] }): string => `(?:${rule.enum.join('|')})`;
const optional = (part: string): string => `(?:${part})?`;
const someOf = (item: string): string => raw`\[${item}(?:,${item})*\]`;
const anyOf = (item: string): string => raw`(?:\[\]|${someOf(item)})`;
const object = (...parts: string[]): string => raw`\{${parts.join('')}\}`;

const measuredTest = (group: (part: string) => string): string =>
  object(
    `"constraint":${group(BOOLEAN)}`,
    optional(`,"evidence_refs":${someOf(TEXT)}`),
    optional(`,"metric":${STRING}`),
    `,"name":${group(TEXT)}`,
    `,"status":"${group(oneOf(measured_tests.items.properties.status))}"`,
    optional(`,"unit":${TEXT}${optional(`,"value":${group(NUMBER)}`)}`),
  );

const PLAYBACK = object(`"after_ref":(?<after>${TEXT}),"before_ref":(?<before>${TEXT}),"source_ref":${TEXT}`);
const COST = object(`"unit":${TEXT},"value":(?<cost>${NUMBER})`);
const INTERVAL = object(
  `"end":(?<end>${NUMBER}),"start":(?<start>${NUMBER}),"unit":"${oneOf(source.properties.interval.properties.unit)}"`,
);

const CRITIC = object(
  optional(`"compared_playback":(?<playback>${PLAYBACK}),`),
  `"gap":${STRING}`,
  `,"independent":(?<independent>${BOOLEAN})`,
  `,"protected_strengths":${anyOf(STRING)}`,
  `,"scope":(?<scope>${anyOf(TEXT)})`,
  `,"verdict":"(?<verdict>${oneOf(critic.properties.verdict)})"`,
);

const INPUT = object(
  `"action":${object(optional(`"details":${STRING},`), `"type":"(?<action>${oneOf(action.properties.type)})"`)}`,
  `,"after_refs":${someOf(TEXT)}`,
  `,"before_refs":${someOf(TEXT)}`,
  `,"claims":(?<claims>${someOf(`"${oneOf(claims.items)}"`)})`,
  `,"critic":${CRITIC}`,
  `,"drawing_identity_preserved":(?<identity>${FLAG})`,
  `,"evidence_refs":${someOf(TEXT)}`,
  `,"measured_tests":(?<tests>${anyOf(measuredTest((part) => part))})`,
  `,"observation_refs":${someOf(TEXT)}`,
  `,"parent":(?:null|(?<parent>${STRING}))`,
  `,"revision":(?<revision>${TEXT})`,
  optional(`,"runtime_cost":(?<runtime>${COST})`),
  `,"source":${object(`"identity":${TEXT},"interval":${INTERVAL}`)}`,
  `,"source_event_preserved":(?<event>${FLAG})`,
  `,"train_eligible":(?<trainable>${BOOLEAN})`,
);

/** From where an entry's input begins to the end of the entry. */
export const FROM_INPUT = new RegExp(
  raw`,"input":${INPUT},"previous_hash":"(?<previous>[0-9a-f]{64})","sequence":(?<sequence>[1-9]\d{0,14})\}$`,
  'y',
);

/** Captures a test's constraint, name, status and value. */
export const MEASURED_TEST = new RegExp(
  measuredTest((part) => `(${part})`),
  'g',
);

/** The JSON text that `FROM_INPUT` captures. Words from a fixed list come without their quotes. */
export interface Fields {
  action: StoredInput['action']['type'];
  claims: string;
  playback?: string;
  after?: string;
  before?: string;
  independent: string;
  scope: string;
  verdict: StoredInput['critic']['verdict'];
  identity: string;
  tests: string;
  parent?: string;
  revision: string;
  runtime?: string;
  cost?: string;
  end: string;
  start: string;
  event: string;
  trainable: string;
  previous: string;
  sequence: string;
}
