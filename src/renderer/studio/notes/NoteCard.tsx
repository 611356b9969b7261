// One note with its replies, and the ways to answer it.

import { Ban, CircleCheck, Download, Reply } from 'lucide-react';
import { type ReactElement, type ReactNode, type SubmitEvent, useState } from 'react';
import type { NoteState } from '../../../common/formats/note-reply.ts';
import {
  describeAnswer,
  NOTE_STATES,
  type NoteView,
  noteFrames,
  noteWords,
  signedBy,
} from '../../../common/notes.ts';
import { sketchFileName } from '../../../common/review/index.ts';
import { IconButton } from '../../ui/index.ts';
import { follow, lotApi, TaskState, useTask } from '../client/index.ts';
import './notes.css';

interface NoteCardProps {
  lotKey: string;
  note: NoteView;
  /** The take that an answer speaks of. The newest, unless given. */
  take?: string;
  isReadOnly: boolean;
  isChosen?: boolean;
  /** The number beside a critic's pin on the picture. */
  number?: number;
  onGo: () => void;
  onAnswer: () => void;
  /** More buttons. */
  children?: ReactNode;
}

export function NoteCard(props: NoteCardProps): ReactElement {
  const { lotKey, note, take, number, onGo, onAnswer } = props;
  const { id, kind, state, text, repair, summary, replies } = note;
  /** Null while the field for a reply is put away. */
  const [reply, setReply] = useState<string | null>(null);
  const task = useTask();
  const answer = (next?: NoteState): void => {
    onAnswer();
    task.start('Saving', async (work) => {
      const json = { notes: [id], text: reply ?? '', state: next, take };
      await follow(lotApi.replies.$post({ param: { lot: lotKey }, json }), work);
      setReply(null);
    });
  };
  const send = (event: SubmitEvent): void => {
    event.preventDefault();
    answer();
  };
  const isOpen = state === 'open';
  return (
    <li className="note-item" data-state={state} aria-current={props.isChosen}>
      <button type="button" className="note-words" onClick={onGo}>
        <span className="quiet figures">
          {number !== undefined && <span className="tag">{number}</span>} <b>{noteFrames(note)}</b> of{' '}
          <bdi>{note.take}</bdi> · <bdi>{signedBy(note)}</bdi>
          {kind !== 'note' && note.round && ' (blind)'}
        </span>
        <span dir="auto">{noteWords(note)}</span>
        {repair && (
          <span className="quiet">
            Repair: <bdi>{repair}</bdi>
          </span>
        )}
        {text && summary && <small className="quiet">{summary}</small>}
      </button>
      {replies.length > 0 && (
        <ol className="note-replies" aria-label="Replies">
          {replies.map((each) => (
            <li key={each.id} title={new Date(each.sent_at).toLocaleString()}>
              {describeAnswer(each)}
            </li>
          ))}
        </ol>
      )}
      {reply !== null && (
        <form className="note-reply" onSubmit={send}>
          <input
            aria-label="Your reply"
            placeholder="Your reply"
            dir="auto"
            maxLength={4000}
            required
            // biome-ignore lint/a11y/noAutofocus: it appears because the user asked to type.
            autoFocus
            value={reply}
            onChange={({ target }) => setReply(target.value)}
            onKeyDown={({ key }) => key === 'Escape' && setReply(null)}
          />
          <button type="submit" className="button">
            Send
          </button>
        </form>
      )}
      <div className="note-actions">
        {!isOpen && (
          <span className={`status ${state === 'done' ? 'good' : 'quiet'}`}>
            {state === 'done' ? <CircleCheck /> : <Ban />}
            {NOTE_STATES[state]}
          </span>
        )}
        {!props.isReadOnly && (
          <>
            <button
              type="button"
              className="button"
              // The second click of a double click would take back the first.
              onClick={({ detail }) => detail < 2 && answer(isOpen ? 'done' : 'open')}
            >
              {isOpen ? 'Mark done' : 'Reopen'}
            </button>
            {isOpen && (
              <button type="button" className="button" onClick={() => answer('wont_fix')}>
                Won't fix
              </button>
            )}
            <IconButton label="Reply" onClick={() => setReply(reply ?? '')}>
              <Reply />
            </IconButton>
          </>
        )}
        {kind === 'mark' && note.sketch.length > 0 && (
          <SaveSketch lotKey={lotKey} id={id} place={{ ...note, spans: note.spans ?? [] }} />
        )}
        {props.children}
      </div>
      {task.error && <TaskState task={task} />}
    </li>
  );
}

/** For a critic's sketch. */
export function SaveSketch({
  lotKey,
  ...mark
}: { lotKey: string } & Parameters<typeof sketchFileName>[0]): ReactElement {
  const label = 'Save the sketch as a transparent PNG';
  return (
    <a
      className="button plain icon"
      href={lotApi['critic-marks'][':id'].overlay.$url({ param: { lot: lotKey, id: mark.id } }).href}
      download={sketchFileName(mark)}
      aria-label={label}
      title={label}
    >
      <Download />
    </a>
  );
}
