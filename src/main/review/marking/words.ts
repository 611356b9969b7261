// English as critics type it, reduced to words that can be compared.

/** The words that one typed word may be a form of, itself among them. */
export type Word = ReadonlySet<string>;

const SEGMENTER = new Intl.Segmenter('en', { granularity: 'word' });

const FILLERS = new Set(
  `a an the some one two three its his her their it they he she i this that there is are was were be being been
  has have had do does of to in on at by for from with and but so as very too still think saw see just only
  also then else other all`.split(/\s+/),
);

const IRREGULAR = new Map(
  `geese:goose mice:mouse oxen:ox lice:louse calves:calf wolves:wolf hooves:hoof leaves:leaf feet:foot
  men:man women:woman children:child people:person ran:run flew:fly flown:fly swam:swim ate:eat eaten:eat
  drank:drink sat:sit stood:stand fell:fall fallen:fall threw:throw thrown:throw caught:catch leapt:leap
  slept:sleep crept:creep rode:ride knelt:kneel dug:dig swung:swing spun:spin slid:slide fought:fight
  shook:shake lying:lie dying:die`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

/** "hop" and "stop" double their last letter, so "hoping" comes from "hope" alone. */
const WOULD_DOUBLE = /^[^aeiou]*[aeiou][^aeiouwxy]$/;

/** In lower case and without accents. */
export function spellings(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/['’]s\b/g, '')
    .replace(/[.:_]/g, ' ');
  return [...SEGMENTER.segment(plain)].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
}

/** Those that carry meaning. */
export function wordsIn(text: string): Word[] {
  return spellings(text)
    .filter((spelling) => !FILLERS.has(spelling))
    .map((spelling) => new Set([spelling, ...basesOf(spelling)]));
}

export function hasWord(words: Word[], wanted: Word): boolean {
  return words.some((word) => !word.isDisjointFrom(wanted));
}

/** Whether `words` has every word of a phrase, in any order. */
export function hasPhrase(words: Word[], phrase: string): boolean {
  return wordsIn(phrase).every((wanted) => hasWord(words, wanted));
}

function basesOf(word: string): string[] {
  const irregular = IRREGULAR.get(word);
  if (irregular) return [irregular];
  if (/..ie[sd]$/.test(word)) return [`${word.slice(0, -3)}y`, word.slice(0, -1)];
  if (/([sxzo]|[cs]h)es$/.test(word)) return [word.slice(0, -2), word.slice(0, -1)];
  if (/.[^s]s$/.test(word)) return [word.slice(0, -1)];
  const stem = /^(.*[aeiouy].*)(?:ing|(?<!e)ed)$/.exec(word)?.[1];
  if (!stem) return [];
  if (/([^aeiou])\1$/.test(stem)) return [stem, stem.slice(0, -1)];
  return WOULD_DOUBLE.test(stem) ? [`${stem}e`] : [stem, `${stem}e`];
}
