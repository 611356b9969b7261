// The model that follows a subject, and what is said of its work. Frames count from 0.
import type { Followed, Trouble } from './formats/followed.ts';

export type SubjectPrompt = Followed['prompts'][number];

export const MOST_CLICKS = 50;

/** What is followed: the footage has a subject, and a take has a character. */
export const whoIn = (take?: string): string => (take === undefined ? 'subject' : 'character');

/** The job's label, by which a page finds one that it did not start. */
export function followingLabel(take?: string): string {
  return take === undefined ? 'Following the subject' : `Following the character of "${take}"`;
}

export const SUBJECT_MODEL = {
  name: 'SAM 2.1 tiny',
  credit: 'by Meta, under the Apache 2.0 licence',
  address:
    'https://huggingface.co/facebook/sam2.1-hiera-tiny/resolve/de431c4043854a71d8101e17995dfe596bf101a5/model.safetensors',
  sha256: '48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7',
  bytes: 155_908_064,
};

export const MODEL_TERMS = `${SUBJECT_MODEL.name}, ${SUBJECT_MODEL.credit}: ${Math.round(SUBJECT_MODEL.bytes / 1e6)} MB from ${new URL(SUBJECT_MODEL.address).host}`;

/** `numberOf` gives the number by which the user knows a frame. */
export function describeTrouble(
  { kind, start, end }: Trouble,
  { cuts, take }: Pick<Followed, 'cuts'> & { take?: string },
  numberOf: (frame: number) => number = (frame) => frame,
): string {
  const [first, last] = [numberOf(start), numberOf(end - 1)];
  const frames = first === last ? `frame ${first}` : `frames ${first} to ${last}`;
  const who = whoIn(take);
  const [clip, orTrim] = take === undefined ? ['footage', ', or trim the footage to one shot'] : ['take', ''];
  return {
    doubt: `The outline is in doubt on ${frames}. Look at it, and correct it if it is wrong.`,
    left: `The ${who} is out of the picture on ${frames}.${take === undefined ? ' Tests skip that part.' : ''}`,
    hidden: `The ${who} is hidden or was lost on ${frames}. If you can see it there, click it.`,
    cut: `The ${clip} cuts at frame ${numberOf(cuts.includes(start) ? start : end)}, so the ${who} was not followed on ${frames}. Click it there too${orTrim}.`,
  }[kind];
}
