import { Check, Eye } from 'lucide-react';
import { type ReactElement, type RefObject, useEffect, useRef, useState } from 'react';
import type { Panel, StripLayout } from '../../../common/strip.ts';
import { drawPicture, newControls, Player, stripStills } from '../../player/index.ts';
import { Doodle, Notice } from '../../ui/index.ts';
import { AnswerForm } from '../AnswerForm.tsx';
import { inPlayer, MarkTray } from '../marks/MarkTray.tsx';
import { useMarkPen } from '../marks/useMarkPen.ts';
import { type ReviewProps, useSending } from '../useSending.ts';
import './viewings.css';

/** Sharp on a phone, and small enough that one can hold them all. */
const LONGER_SIDE = 640;

/** How much of a still must be on screen for it to have been seen. */
const IN_SIGHT = 0.5;

interface FetchedStills {
  seen: number;
  hasFailed: boolean;
}

/** The doodle, and each key as a picture that never moves. */
export function Stills(props: ReviewProps): ReactElement {
  const { trial, brief, draft, onChange } = props;
  const { frames, panels } = brief.strip;
  const holder = useRef<HTMLDivElement>(null);
  const { seen, hasFailed } = useStills(holder, trial.strip(), brief.strip);
  const [controls] = useState(() => newControls(false));
  const marker = useMarkPen(props, controls);
  const sending = useSending(props, () => draft.watched ?? {});
  useEffect(() => {
    if (seen === frames && !draft.watched)
      onChange({ watched: { A: { frames_covered: seen, frames_shown: seen, frames_dropped: 0 } } });
  });
  const { width, height } = panels[0] as Panel;
  const scale = LONGER_SIDE / Math.max(width, height);
  const isOpen = draft.watched !== undefined;
  return (
    <main className="review">
      <h1 className="visually-hidden">Blind review</h1>
      {marker.tool && <Player variant="critic" src={trial.strip()} {...inPlayer(marker)} />}
      <div className="stills">
        <figure className="stills-doodle">
          <figcaption>The doodle</figcaption>
          {brief.doodle && <Doodle strokes={brief.doodle} />}
        </figure>
        <figure>
          <figcaption>{frames === 1 ? 'The drawing' : 'The drawings'}</figcaption>
          {hasFailed && <Notice tone="bad">The drawings could not be loaded. Reload the page.</Notice>}
          <div ref={holder} className="stills-grid">
            {Array.from({ length: frames }, (_, frame) => `Drawing ${frame + 1} of ${frames}`).map(
              (label) => (
                <canvas
                  key={label}
                  role="img"
                  aria-label={label}
                  width={Math.round(width * scale)}
                  height={Math.round(height * scale)}
                />
              ),
            )}
          </div>
        </figure>
      </div>
      <AnswerForm {...props} sending={sending} isLocked={!isOpen}>
        <MarkTray marker={marker} disabled={!isOpen || sending.isSending} />
        <div className="gate">
          <p role="status">
            {isOpen ? <Check /> : <Eye />}
            {isOpen
              ? 'Seen. Answer when you are ready.'
              : `Look at every drawing to unlock the questions: ${seen} of ${frames} so far.`}
          </p>
        </div>
      </AnswerForm>
    </main>
  );
}

/** Paints each frame of a strip on one of the holder's canvases, and counts those that have come into sight. */
function useStills(holder: RefObject<HTMLElement | null>, src: string, strip: StripLayout): FetchedStills {
  const [seen, setSeen] = useState(0);
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => {
    const sighted = new Set<Element>();
    const sight = new IntersectionObserver(
      (entries) => {
        for (const { target, intersectionRatio } of entries)
          if (intersectionRatio >= IN_SIGHT) sighted.add(target);
        setSeen(sighted.size);
      },
      { threshold: IN_SIGHT },
    );
    const canvases = [...(holder.current?.querySelectorAll('canvas') ?? [])];
    const { role } = strip.panels[0] as Panel;
    const needs = canvases.map((_, frame) => ({ role, frame }));
    const stop = stripStills(
      src,
      strip,
      needs,
      (picture, index) => {
        const canvas = canvases[index] as HTMLCanvasElement;
        const { width, height } = canvas;
        drawPicture(canvas.getContext('2d') as CanvasRenderingContext2D, picture, {
          x: 0,
          y: 0,
          width,
          height,
        });
        sight.observe(canvas);
      },
      () => setFailed(true),
    );
    return () => {
      sight.disconnect();
      stop();
    };
  }, [holder, src, strip]);
  return { seen, hasFailed };
}
