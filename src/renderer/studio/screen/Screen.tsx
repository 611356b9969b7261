import { Download, PenLine } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { frameNumbers, panelLabels, type TakeRole } from '../../../common/strip.ts';
import { Player, type Shortcut, Tool, type Track } from '../../player/index.ts';
import { Notice } from '../../ui/index.ts';
import { follow, lotApi, TaskState, useTask } from '../client/index.ts';
import { type Desk, useUndoKey } from '../desk/index.ts';
import { type Critique, CritiqueLayer } from '../marks/index.ts';
import { type Notebook, NoteLayer, notesOnDesk, typingShortcut } from '../notes/index.ts';
import { type PointEditor, PointLayer, Prompt } from '../points/index.ts';

interface ScreenProps {
  desk: Desk;
  notes: Notebook;
  /** While points are being marked, they take the place of the notes. */
  marker?: PointEditor | null;
  onDraw?: () => void;
  /** What Ctrl+Z does, and the keys that the open panel adds to the player's. */
  undo: (() => void) | null;
  shortcuts?: Shortcut[];
  /** More to draw over a take, under its notes. */
  marks?: (role: TakeRole) => ReactNode;
  critique?: Critique;
  track?: Track;
}

export function Screen({
  desk,
  notes,
  marker = null,
  onDraw,
  undo,
  shortcuts = [],
  marks,
  critique,
  track,
}: ScreenProps): ReactElement {
  const { lot, shown, building, isStale, controls } = desk;
  const saving = useTask();
  useUndoKey(undo);
  if (!shown && !isStale) {
    return (
      <div className="screen empty">
        <h2>Nothing to play yet</h2>
        <p className="quiet">
          {!lot.is_ours && 'This copy of the lot has none of its pictures. '}
          {lot.bag
            ? 'Its records are under History and About.'
            : 'Drop a movie, a GIF or a folder of frames here to make a take.'}
        </p>
      </div>
    );
  }

  const name = [lot.title, shown?.choice.before, shown?.choice.after].filter(Boolean).join(' - ');
  const save = (): void =>
    saving.start('Labelling the strip', async (work) => {
      const { url } = await follow(
        lotApi['labelled-strip'].$post({ param: { lot: lot.key }, json: shown?.choice ?? {} }),
        work,
      );
      Object.assign(document.createElement('a'), { href: url, download: `${name}.mp4` }).click();
    });
  const toggleDrawing = (): void => {
    controls.playback.change({ direction: 0 });
    notes.setPen(notes.pen ? null : 'red');
    onDraw?.();
  };
  const noted = notesOnDesk(desk, notes);
  const drawing = lot.bag
    ? []
    : [
        { does: 'Draw over the frame', keys: { D: toggleDrawing } },
        ...(onDraw && !marker ? [typingShortcut(onDraw)] : []),
      ];
  const exposures = shown?.strip.exposures;
  const timed = exposures?.after ?? exposures?.source;
  return (
    <section className="screen" aria-label="Screen">
      {marker && <Prompt desk={desk} marker={marker} />}
      {shown && (
        <Player
          variant="studio"
          controls={controls}
          src={shown.strip.streams}
          strip={shown.strip.layout}
          exposures={exposures}
          labels={panelLabels(shown.choice)}
          numbers={timed && frameNumbers(timed)}
          track={track}
          ticks={[...noted.ticks, ...(critique?.marks.flatMap(({ ranges }) => ranges) ?? [])]}
          saveAs={lot.title}
          shortcuts={[...drawing, ...shortcuts, ...noted.shortcuts]}
          layer={(role) =>
            marker ? (
              role === 'after' && <PointLayer desk={desk} marker={marker} />
            ) : (
              <>
                {critique && role === 'source' && notes.overlay !== 'none' && (
                  <CritiqueLayer desk={desk} critique={critique} />
                )}
                {role !== 'source' && marks?.(role)}
                {role !== 'source' && <NoteLayer desk={desk} notes={notes} role={role} />}
              </>
            )
          }
          saveActions={<Tool label="Save a labelled strip" icon={Download} onClick={save} />}
          actions={
            !lot.bag && (
              <Tool
                label="Draw over"
                icon={PenLine}
                shortcut="D"
                pressed={notes.pen !== null}
                onClick={toggleDrawing}
              />
            )
          }
        />
      )}
      <div className="screen-tasks" data-over-picture={shown !== null}>
        <TaskState task={building} />
        <TaskState task={saving} />
        {isStale && !building.progress && (
          <button type="button" className="button" onClick={desk.build}>
            Load the pictures
          </button>
        )}
      </div>
      {shown?.strip.warnings.map((warning) => (
        <Notice key={warning} tone="caution">
          {warning}
        </Notice>
      ))}
    </section>
  );
}
