import { Check, Copy, Download } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { type PacketContents, replyText, stripElement } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import { useField } from '../../player/index.ts';
import { Dialog, Field, Notice } from '../../ui/index.ts';
import { Sitting } from '../Sitting.tsx';
import type { Trial } from '../server.ts';
import { Outbox } from './Outbox.ts';
import './packet.css';

let shown: { trial: number; url: string } | undefined;

/** The critic's page inside a packet. No studio is in reach, so the critic hands the verdicts back. */
export function Packed({ packet }: { packet: PacketContents }): ReactElement {
  const [outbox] = useState(() => new Outbox(packet));
  const [trials] = useState(() => packet.trials.map((_, index) => packedTrial(outbox, index)));
  return (
    <>
      <Sitting name={packet.name} trials={trials} />
      <PartWay outbox={outbox} />
    </>
  );
}

const nounIn = ({ packet }: Outbox): string => (packet.trials[0]?.brief.is_pair ? 'pair' : 'shot');

function packedTrial(outbox: Outbox, index: number): Trial {
  return {
    sitting: outbox.packet.id,
    brief: async () => outbox.brief(index),
    strip: () => stripUrl(index),
    send: async (text) =>
      outbox.add(index, JSON.parse(text))
        ? { verdict: String(outbox.brief(index).verdict) }
        : { error: `This ${nounIn(outbox)} takes no more corrections.`, fault: 'already_answered' },
    isPrivate: true,
    afterword: <Afterword outbox={outbox} />,
  };
}

/** The URL of a strip that is packed in this page. Only the last one asked for is kept decoded. */
function stripUrl(trial: number): string {
  if (shown?.trial === trial) return shown.url;
  if (shown) URL.revokeObjectURL(shown.url);
  const binary = atob(document.getElementById(stripElement(trial))?.textContent ?? '');
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  shown = { trial, url: URL.createObjectURL(new Blob([bytes], { type: 'video/mp4' })) };
  return shown.url;
}

/** What a packet says of its answers. It never says that the studio has them, since it cannot know. */
function Afterword({ outbox }: { outbox: Outbox }): ReactElement {
  const held = useField(outbox, 'held');
  if (outbox.unanswered > 0) {
    return (
      <>
        <h1>Noted. {counted(outbox.unanswered, nounIn(outbox))} to go.</h1>
        <p className="quiet">Your answers stay in this browser until you hand them back.</p>
      </>
    );
  }
  if (held.length === 0) {
    return (
      <>
        <h1>This was answered before.</h1>
        <p className="quiet">There is nothing to hand back, unless you correct it.</p>
      </>
    );
  }
  return (
    <>
      <h1>One step left: hand your answers back.</h1>
      <HandBack outbox={outbox} />
    </>
  );
}

/** For a critic who must stop before the last shot, or part-way through a correction. */
function PartWay({ outbox }: { outbox: Outbox }): ReactElement | null {
  const held = useField(outbox, 'held');
  const [isOpen, setOpen] = useState(false);
  if (held.length === 0) return null;
  return (
    <aside className="part-way">
      <span className="quiet">Must you stop here?</span>
      <button type="button" className="button" onClick={() => setOpen(true)}>
        Hand back what you have
      </button>
      {isOpen && (
        <Dialog title="Hand back your answers so far" onClose={() => setOpen(false)}>
          <HandBack outbox={outbox} />
        </Dialog>
      )}
    </aside>
  );
}

function HandBack({ outbox }: { outbox: Outbox }): ReactElement {
  const held = useField(outbox, 'held');
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState('');
  const [isCopied, setCopied] = useState(false);
  useEffect(() => void replyText(held.map((each) => each.text)).then(setText), [held]);
  const copy = (): void => {
    box.current?.select();
    // navigator.clipboard is missing on plain http.
    setCopied(document.execCommand('copy'));
  };
  return (
    <div className="hand-back">
      <p className="quiet">
        This page cannot send anything. Give the file, or the text, to whoever asked you to review. If you
        answer or correct more, hand it back again.
      </p>
      {!outbox.isLasting && (
        <Notice tone="caution">This browser will forget your answers when the tab is closed.</Notice>
      )}
      {text && (
        <>
          <div className="ways">
            <a
              className="button primary"
              href={`data:text/plain,${encodeURIComponent(text)}`}
              download={`verdicts-${outbox.packet.id.slice(1, 9)}.txt`}
            >
              <Download />
              Save as a file
            </a>
            <button type="button" className="button" onClick={copy}>
              {isCopied ? <Check /> : <Copy />}
              {isCopied ? 'Copied' : 'Copy as text'}
            </button>
          </div>
          <Field label="Your answers, as text" hint="Paste all of it into a mail or a chat, unchanged">
            {(props) => <textarea ref={box} readOnly rows={4} value={text} {...props} />}
          </Field>
        </>
      )}
    </div>
  );
}
