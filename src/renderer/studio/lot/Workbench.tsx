import { type ReactElement, useEffect } from 'react';
import { countOpenNotes } from '../../../common/notes.ts';
import { isUnfinished } from '../../../common/review/index.ts';
import { changed, navigate, useQueryParams } from '../client/index.ts';
import { type Desk, leaveFocus, useKept } from '../desk/index.ts';
import { CritiqueList, useCritique } from '../marks/index.ts';
import { type Notebook, Notes } from '../notes/index.ts';
import { Points, pointShortcuts, usePoints } from '../points/index.ts';
import { OpenRankings, Rankings } from '../ranking/index.ts';
import { OpenRound } from '../round/index.ts';
import { Screen } from '../screen/index.ts';
import { KeyDrawings, SHEET_SHORTCUTS, SheetPanel } from '../sheet/index.ts';
import { SoundSection } from '../sound/index.ts';
import { ChecklistSection, DraftCard, ExportFolder, Planes, Standing, Takes } from '../takes/index.ts';

const PANELS = ['Takes', 'Sheet', 'Notes', 'Points'] as const;

interface WorkbenchProps {
  desk: Desk;
  notes: Notebook;
  tab: string;
}

/** The player, and beside it whichever panel the animator is working in. */
export function Workbench({ desk, notes, tab }: WorkbenchProps): ReactElement {
  const { lot } = desk;
  const [chosen, setChosen] = useKept<(typeof PANELS)[number]>(`panel/${lot.key}`, 'Takes');
  const panel = notes.pen ? 'Notes' : chosen;
  const panels = PANELS.filter((name) => name !== 'Points' || !lot.bag);
  const points = usePoints(desk, panel === 'Points');
  const critique = useCritique(desk);
  const counts: Record<string, number> = { Notes: countOpenNotes(notes.all) };
  const show = (next: typeof panel): void => {
    notes.setPen(null);
    setChosen(next);
  };
  const linked = useQueryParams().get('panel');
  useEffect(() => {
    if (linked === null) return;
    show(panels.find((name) => name.toLowerCase() === linked) ?? panel);
    navigate(changed({ panel: null }), { replace: true });
  });
  return (
    <div className="workbench">
      <div className="easel-side">
        <Screen
          desk={desk}
          notes={notes}
          marker={points.marker}
          critique={critique}
          undo={panel === 'Sheet' ? desk.holds.undo : (points.marker?.bench ?? notes).undo}
          shortcuts={panel === 'Sheet' ? SHEET_SHORTCUTS : pointShortcuts(points.marker)}
          onDraw={() => setChosen('Notes')}
        />
        {tab === 'light' && <KeyDrawings desk={desk} />}
      </div>
      <aside className="side" aria-label="Work on the shot" onMouseDownCapture={leaveFocus}>
        <div className="tabs">
          {panels.map((name) => (
            <button
              key={name}
              type="button"
              className="button plain"
              aria-pressed={name === panel}
              onClick={() => show(name)}
            >
              {name}
              {Boolean(counts[name]) && <span className="tag figures">{counts[name]}</span>}
            </button>
          ))}
        </div>
        <DraftCard desk={desk} />
        {panel === 'Sheet' && <SheetPanel desk={desk} />}
        {panel === 'Notes' && (
          <Notes desk={desk} notes={notes}>
            <CritiqueList desk={desk} critique={critique} />
          </Notes>
        )}
        {panel === 'Points' && <Points desk={desk} points={points} onSheet={() => show('Sheet')} />}
        {panel === 'Takes' && (
          <div className="side-scroll">
            {lot.rounds.filter(isUnfinished).map((round) =>
              lot.bag ? (
                <p key={round.round} className="quiet">
                  A round was still open when this was archived. Its sides are sealed.
                </p>
              ) : (
                <OpenRound key={round.round} lotKey={lot.key} round={round} />
              ),
            )}
            <OpenRankings lot={lot} />
            <Standing lot={lot} take={desk.pair.after} />
            {desk.pair.after !== undefined && <ChecklistSection lotKey={lot.key} take={desk.pair.after} />}
            <Takes desk={desk} />
            <Rankings lot={lot} />
            <Planes desk={desk} />
            <SoundSection lot={lot} />
            {!lot.bag && <ExportFolder lot={lot} />}
          </div>
        )}
      </aside>
    </div>
  );
}
