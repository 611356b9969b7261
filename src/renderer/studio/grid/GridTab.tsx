// Many takes under the player's one clock, to be thinned out until the best is left.
import { Columns2, ListOrdered, Maximize2, Minimize2, Shuffle, X } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { Link } from 'wouter';
import type { LotPageView } from '../../../common/lot.ts';
import { RANKED_TAKES } from '../../../common/ranking.ts';
import { isUnfinished } from '../../../common/review/index.ts';
import { highest } from '../../../common/statistics.ts';
import { frameNumbers, MOST_IN_GRID, type PlayedPanels, roleInGrid } from '../../../common/strip.ts';
import type { Work } from '../../../common/work.ts';
import { newControls, Player, type PlayerControls, showPanel, Tool, useField } from '../../player/index.ts';
import { DialogButton } from '../../ui/index.ts';
import { follow, lotApi, navigate, TaskState, useTask, withQuery } from '../client/index.ts';
import { leaveFocus, useLateHolds } from '../desk/index.ts';
import { OpenRankingDialog } from '../ranking/index.ts';
import { type GridLineup, useGridLineup } from './lineup.ts';
import './grid.css';

export function GridTab({ lot }: { lot: LotPageView }): ReactElement {
  const lineup = useGridLineup(lot);
  const [controls] = useState(() => newControls(false));
  const [panels, setPanels] = useState<PlayedPanels | null>(null);
  const opening = useTask();
  const load = (work: Work, holds?: 'find'): Promise<PlayedPanels> =>
    follow(
      lotApi.grid.$post({ param: { lot: lot.key }, json: { takes: lineup.left }, query: { holds } }),
      work,
    );
  const open = useEffectEvent((_recipe: string) =>
    opening.start('Opening the takes', async (work) => setPanels(await load(work))),
  );
  useLateHolds(panels, controls.playback, async (work) => {
    const whole = await load(work, 'find');
    setPanels((now) => (now === panels ? whole : now));
  });
  const recipe = JSON.stringify([lineup.left, lot.has_footage, lot.alignment, lot.soundtrack]);
  useEffect(() => open(recipe), [recipe]);

  const toggleNames = (): void => {
    // A take that stayed enlarged would give its letter away.
    if (!lineup.areNamesHidden) controls.view.set({ mode: undefined, role: undefined, rival: undefined });
    lineup.toggleNames();
  };
  return (
    <div className="take-grid">
      <div className="grid-bar">
        <Entrants lineup={lineup} />
        <button type="button" className="button" onMouseDown={leaveFocus} onClick={toggleNames}>
          <Shuffle />
          {lineup.areNamesHidden ? 'Show names' : 'Hide names'}
        </button>
        <NextStep lot={lot} left={lineup.left} />
      </div>
      <section className="screen" aria-label="Grid">
        {panels && <GridPlayer panels={panels} lineup={lineup} controls={controls} />}
        <div className="screen-tasks" data-over-picture={panels !== null}>
          <TaskState task={opening} />
          {!panels && !opening.progress && (
            <button type="button" className="button" onClick={() => open(recipe)}>
              Load the pictures
            </button>
          )}
        </div>
        {/* They name the takes. */}
        {!lineup.areNamesHidden && panels && panels.warnings.length > 0 && (
          <details className="grid-warnings">
            <summary>How these takes fit the timeline</summary>
            {panels.warnings.map((warning) => (
              <p key={warning}>{warning}</p>
            ))}
          </details>
        )}
      </section>
    </div>
  );
}

function Entrants({ lineup }: { lineup: GridLineup }): ReactElement {
  return (
    <fieldset className="grid-entrants" aria-label="Takes in the grid">
      {lineup.entrants.map(({ name, label, isIn }) => (
        <button
          key={label}
          type="button"
          className="button plain"
          aria-pressed={isIn}
          disabled={!lineup.canToggle(name)}
          title={isIn ? 'Drop it from the grid' : `Put it in the grid, which holds ${MOST_IN_GRID} takes`}
          onMouseDown={leaveFocus}
          onClick={() => lineup.toggle(name)}
        >
          {label}
        </button>
      ))}
    </fieldset>
  );
}

/** Critics can rank three takes or more. Fewer belong on the Screen tab, where a round is opened. */
function NextStep({ lot, left }: { lot: LotPageView; left: string[] }): ReactElement | null {
  const screen = (query = {}): string => withQuery(`/lots/${lot.key}/screen`, { ...query, panel: 'takes' });
  if (left.length < RANKED_TAKES.least)
    return (
      <Link className="button" href={screen({ old: left.at(-2) ?? '', new: left.at(-1) })}>
        <Columns2 />
        Open on the Screen tab
      </Link>
    );
  if (lot.bag) return null;
  if (lot.rankings.some(isUnfinished))
    return (
      <Link className="button" href={screen()}>
        <ListOrdered />
        See the open ranking
      </Link>
    );
  return (
    <DialogButton
      dialog={(onClose) => (
        <OpenRankingDialog lot={lot} chosen={left} onOpened={() => navigate(screen())} onClose={onClose} />
      )}
    >
      <ListOrdered />
      Have critics rank these {left.length}
    </DialogButton>
  );
}

interface GridPlayerProps {
  panels: PlayedPanels;
  lineup: GridLineup;
  controls: PlayerControls;
}

function GridPlayer({ panels, lineup, controls }: GridPlayerProps): ReactElement | null {
  const { view } = controls;
  const isEnlarged = useField(view, 'mode') === 'single';
  const takes = new Map(
    lineup.entrants.filter(({ isIn }) => isIn).map((take) => [roleInGrid(take.name), take]),
  );
  const inOrder = [...takes.keys(), 'source'].flatMap(
    (role) => panels.layout.panels.find((panel) => panel.role === role) ?? [],
  );
  if (inOrder.length === 0) return null;
  const strip = { ...panels.layout, panels: inOrder };
  const labels = Object.fromEntries(inOrder.map(({ role }) => [role, takes.get(role)?.label ?? 'Source']));
  // A take is known by its holds and frame numbers too.
  const exposures = lineup.areNamesHidden ? undefined : panels.exposures;
  const lanes = lineup.left.toReversed().flatMap((name) => exposures?.[roleInGrid(name)] ?? []);
  // The longest take has a number for the most frames.
  const timed = highest(lanes, ({ ownFrames }) => new Set(ownFrames).size);

  const showAll = (): void => view.set({ mode: undefined });
  const drop = (role: string | undefined): void => {
    const take = takes.get(role ?? '');
    if (take) lineup.toggle(take.name);
    if (take && isEnlarged) showAll();
  };
  const dropChosen = (): void =>
    drop(
      isEnlarged
        ? view.state.role
        : document.querySelector<HTMLElement>('.player-screen:hover .grid-tools')?.dataset.role,
    );
  const tools = (role: string): ReactElement => {
    const place = inOrder.findIndex((panel) => panel.role === role);
    const take = takes.get(role);
    return (
      <span className="grid-tools" data-role={role}>
        {take && <kbd>{place + 1}</kbd>}
        {isEnlarged ? (
          <Tool label="Back to the grid" icon={Minimize2} shortcut="0" onClick={showAll} />
        ) : (
          <Tool
            label={`Enlarge ${labels[role]}`}
            icon={Maximize2}
            shortcut={take && String(place + 1)}
            onClick={() => showPanel({ view, strip }, place)}
          />
        )}
        {take && lineup.canToggle(take.name) && (
          <Tool label={`Drop ${take.label}`} icon={X} shortcut="Delete" onClick={() => drop(role)} />
        )}
      </span>
    );
  };
  return (
    <Player
      variant="studio"
      controls={controls}
      src={panels.streams}
      strip={strip}
      labels={labels}
      exposures={exposures}
      numbers={timed && frameNumbers(timed)}
      panelTools={tools}
      shortcuts={[
        {
          does: 'Drop the take that is enlarged, or under the pointer',
          keys: { Delete: dropChosen, Backspace: dropChosen },
        },
      ]}
    />
  );
}
