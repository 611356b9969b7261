import { html } from 'hono/html';
import type { Design } from '../../../common/formats/design.ts';
import type { SketchLine } from '../../../common/formats/note.ts';
import { doodleShape } from '../../../common/measure/index.ts';
import type { NoteBody } from '../../../common/notes.ts';
import { formatRate, framesPerSecond } from '../../../common/rate.ts';
import { counted } from '../../../common/words.ts';
import type { ShownStrip } from '../illustrate.ts';
import type { Still, TakeStills } from '../stills.ts';
import { type Markup, type PageContext, words } from './markup.ts';

export function stripFigure(
  strip: Omit<ShownStrip, 'panels' | 'take'>,
  { media, id }: Pick<PageContext, 'media' | 'id'>,
): Markup {
  const { movie, poster, labels, fps, frames, numbers, rounds } = strip;
  const judged = rounds.map((round) => html` Lined up as in round <a href="#${id(round)}">${round}</a>.`);
  return html`<figure class="strip" data-fps="${framesPerSecond(fps)}" data-numbers="${numbers.join(' ')}">
<div class="window"><div class="screen"><img src="${media.urlOf(poster)}" alt="">
<video controls loop playsinline preload="none" poster="${media.urlOf(poster)}" src="${media.urlOf(movie)}" aria-label="${labels.join(', ')}"></video>
</div></div>
<p class="stepper"><label><input type="checkbox"> Enlarge</label></p>
<figcaption>${labels.length > 1 && 'From the left: '}${labels.map((label, index) => [index > 0 && ' · ', words(label)])}.
<span class="quiet">${counted(frames, 'frame')} at ${formatRate(fps)} fps.${judged}</span></figcaption>
</figure>\n`;
}

export function keys({ keys, frames }: TakeStills, setting: PageContext): Markup {
  const caveat =
    keys === 0
      ? 'None are marked, so these frames are evenly spaced.'
      : keys > frames.length && `${frames.length} of its ${counted(keys, 'key')}.`;
  const figure = (still: Still): Markup =>
    html`<figure>${image(still, setting)}<figcaption class="quiet">Frame ${still.number}</figcaption></figure>`;
  return html`<h4>Keys</h4>
${caveat && html`<p class="quiet">${caveat}</p>`}
<div class="stills">${frames.map(figure)}</div>\n`;
}

export function drawover(still: Still, { sketch, at, to = at }: NoteBody, setting: PageContext): Markup {
  const pin =
    at && html`<path class="pin" d="M${at.join()}h0"/><path class="shaft" d="M${at.join()}L${to?.join()}"/>`;
  return html`<div class="drawover">${image(still, setting)}<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">${sketch.map(penLine)}${pin}</svg></div>`;
}

export function doodle(strokes: Design['drawing']): Markup {
  const { path, viewBox } = doodleShape(strokes);
  return html`<svg class="doodle" viewBox="${viewBox}" role="img" aria-label="The doodle"><path d="${path}"/></svg>`;
}

function image({ path, number }: Still, { media }: PageContext): Markup {
  return html`<img src="${media.urlOf(path)}" alt="The drawing on frame ${number}">`;
}

function penLine({ colour, points }: SketchLine): Markup {
  return html`<path class="pen-${colour}" d="M${points.join('L')}h0"/>`;
}
