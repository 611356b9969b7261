// A take's notes, with their states and replies.

import { html } from 'hono/html';
import {
  describeAnswer,
  NOTE_STATES,
  type NoteView,
  noteFrames,
  notesOnTake,
  noteWords,
  signedBy,
} from '../../../common/notes.ts';
import type { IllustratedReport } from '../illustrate.ts';
import { badge, bullets, type Markable, type Markup, type PageContext, words } from './markup.ts';
import { drawover } from './pictures.ts';

const TONES = { open: 'caution', done: 'good', wont_fix: 'quiet' } as const;

/** The newest take also lists what is still open from earlier ones, since that is the work that is left. */
export function takeNotes(take: string, { view, stills }: IllustratedReport, setting: PageContext): Markable {
  const notes = notesOnTake(view, take);
  const own = notes.filter(({ is_carried }) => !is_carried);
  const carried = take === view.takes.at(-1)?.name ? notes.filter(({ is_carried }) => is_carried) : [];
  const figure = (note: NoteView): Markup => {
    const still = stills.get(take)?.noted.get(note.id);
    return html`<figure>${still && drawover(still, note, setting)}
<figcaption>${badge(TONES[note.state], NOTE_STATES[note.state])} <span class="quiet">${noteFrames(note)}, ${words(signedBy(note))}</span><br>${words(noteWords(note))}
${note.repair && html`<p class="quiet">Repair: ${words(note.repair)}</p>`}
${note.replies.map((reply) => html`<p class="quiet">${words(describeAnswer(reply))}</p>`)}</figcaption>
</figure>`;
  };
  const line = (note: NoteView): Markup =>
    html`<span class="quiet">${noteFrames(note)} of ${words(note.take)}, ${words(signedBy(note))}:</span> ${words(noteWords(note))}`;
  return [
    own.length > 0 && html`<h4>Notes</h4><div class="stills large">${own.map(figure)}</div>\n`,
    carried.length > 0 && html`<h4>Still open from earlier takes</h4>${bullets(carried.map(line))}\n`,
  ];
}
