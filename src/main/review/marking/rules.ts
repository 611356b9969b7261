// Marks typed answers against a sealed list. Whatever words alone cannot settle is left to a person. Pure.
import type { ItemMark } from '../../../common/formats/mark-sheet.ts';
import type { Expected } from '../../../common/formats/seal.ts';
import { hasPhrase, hasWord, spellings, type Word, wordsIn } from './words.ts';

export type Marked = Omit<ItemMark, 'verdict'>;
export type Said = Record<'action' | 'animals', string>;

/** Recorded with each marking. */
export const HOW_RULES_MARK =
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

export function markByRules(list: Expected[], said: Said): Marked[] {
  const names = list.flatMap(({ accepts }) => accepts);
  return list.map(({ item, accepts }): Marked => {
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
