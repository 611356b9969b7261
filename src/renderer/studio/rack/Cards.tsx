import { useWindowVirtualizer } from '@tanstack/react-virtual';
import { memo, type ReactElement, useRef } from 'react';
import type { SearchHit } from '../../../common/lot.ts';
import { useSize } from '../../ui/useSize.ts';
import type { Group } from './arrange.ts';
import { LotCard } from './LotCard.tsx';
import { usePlace } from './usePlace.ts';

const NARROWEST = 290;
const GAP = 16;
const USUAL_TEXT_HEIGHT = 130;

/** Only the rows near the window are on the page. */
export const Cards = memo(function Cards({
  groups,
  hits,
}: {
  groups: Group[];
  hits: Map<string, SearchHit> | null;
}): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  const { width } = useSize(holder);
  const columns = Math.max(1, Math.floor((width + GAP) / (NARROWEST + GAP)));
  const rows = useWindowVirtualizer({
    count: width > 0 ? Math.ceil(groups.length / columns) : 0,
    estimateSize: () => ((width / columns) * 9) / 16 + USUAL_TEXT_HEIGHT,
    scrollMargin: holder.current?.offsetTop ?? 0,
    gap: GAP,
    overscan: 1,
    useFlushSync: false,
  });
  usePlace(() => document.scrollingElement, width > 0);
  return (
    <div ref={holder} className="cards" style={{ height: rows.getTotalSize() }}>
      {rows.getVirtualItems().map(({ index, start }) => (
        <div
          key={index}
          ref={rows.measureElement}
          data-index={index}
          style={{
            top: start - rows.options.scrollMargin,
            gap: GAP,
            gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
          }}
        >
          {groups.slice(index * columns, (index + 1) * columns).map(({ lot, siblings }) => (
            <LotCard key={lot.key} lot={lot} siblings={siblings} hit={hits?.get(lot.key)} />
          ))}
        </div>
      ))}
    </div>
  );
});
