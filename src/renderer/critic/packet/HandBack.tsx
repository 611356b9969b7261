import { Check, Copy, Download } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { replyText } from '../../../common/review/packets.ts';
import { useField } from '../../player/deck.ts';
import { Field } from '../../ui/Field.tsx';
import { Notice } from '../../ui/Notice.tsx';
import type { Outbox } from './Outbox.ts';

export function HandBack({ outbox }: { outbox: Outbox }): ReactElement {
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
