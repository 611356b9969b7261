// Grades typed answers against a sealed list. Whatever words alone cannot settle is left to a person. Pure.
import type { ItemGrade } from '../../common/formats/mark-sheet.ts';
import type { Expected } from '../../common/formats/seal.ts';

type Graded = Omit<ItemGrade, 'verdict'>;
type Said = Record<'action' | 'animals', string>;

/** Recorded with each marking. */
export const HOW_RULES_GRADE =
  'By the words of the sealed list, whatever their case or ending. A denial, a hedge or a list of guesses is left to a person.';

const DENIAL =
  /^(no|not|never|neither|nor|without|unlike|instead|rather|cannot|\w+n['’]t|(is|was|do|does|did|ca)nt)$/;
const HEDGE = /^(or|either|maybe|perhaps|possibly)$/;
const BETWEEN_GUESSES = /[,;/|&+\n]|\band\b/i;

/** Common answers. One that is not on the list, beside one that is, may be a second guess. */
const RIVALS: Record<keyof Said, string[]> = {
  action: `walk run jump hop leap trot gallop canter crawl climb swim fly dance fall sit stand eat drink graze
    sleep kick throw catch push pull fight roll spin skip march limp sneak bounce dive chase`.split(/\s+/),
  animals:
    `cat dog horse cow bull sheep goat pig camel llama alpaca giraffe deer moose elk antelope donkey zebra
    elephant rhino hippo lion tiger leopard cheetah bear wolf fox rabbit mouse rat squirrel monkey kangaroo bird duck
    goose swan chicken ostrich flamingo penguin owl fish whale dolphin shark frog snake turtle lizard crocodile
    dinosaur spider bee butterfly`.split(/\s+/),
};

/** How much else an answer may hold. An action is often told in two clauses, but animals need only a list. */
const SPARE = { action: { words: 12, parts: 1 }, animals: { words: 5, parts: 0 } };

/** The words that one typed word may be a form of, itself among them. */
type Word = ReadonlySet<string>;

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

export function gradeByRules(list: Expected[], said: Said): Graded[] {
  const names = list.flatMap(({ accepts }) => accepts);
  return list.map(({ item, accepts }): Graded => {
    if (accepts.length === 0)
      return { item, outcome: 'unclear', why: 'Nothing was sealed to mark it against.' };
    const topic = item === 'action' ? 'action' : 'animals';
    // "A camel walks" names an animal, though it answers the other question.
    const texts = [said[topic], said[topic === 'action' ? 'animals' : 'action']];
    const nameIn = (text: string): string | undefined => {
      const words = wordsIn(text);
      return accepts.find((name) => hasPhrase(words, name));
    };
    const text = texts.find(nameIn);
    if (text === undefined) return { item, outcome: 'missed', why: 'The answer has none of its words.' };
    const doubt = [text, said[topic]].map((each) => doubtAbout(each, topic, names)).find(Boolean);
    const has = `The answer has "${nameIn(text)}"`;
    return doubt
      ? { item, outcome: 'unclear', why: `${has}, but ${doubt}.` }
      : { item, outcome: 'named', why: `${has}.` };
  });
}

function doubtAbout(text: string, topic: keyof Said, names: string[]): string | undefined {
  const listed = names.flatMap(wordsIn);
  const isListed = (word: Word): boolean => hasWord(listed, word);
  const qualifier = spellings(text).find(
    (word) => (DENIAL.test(word) || HEDGE.test(word)) && !isListed(new Set([word])),
  );
  if (qualifier) return `also "${qualifier}"`;
  const unlisted = wordsIn(text).filter((word) => !isListed(word));
  const rival = RIVALS[topic].find((name) => unlisted.some((word) => word.has(name)));
  if (rival) return `also "${rival}", which is not on the list`;
  if (unlisted.length > SPARE[topic].words) return 'among many other words';
  const parts = text.split(BETWEEN_GUESSES).map(wordsIn);
  const spare = parts.filter((words) => words.length > 0 && !words.some(isListed));
  return spare.length > SPARE[topic].parts ? 'among other things that may be guesses' : undefined;
}

/** In lower case and without accents. */
function spellings(text: string): string[] {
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
