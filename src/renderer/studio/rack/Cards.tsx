import { useWindowVirtualizer } from '@tanstack/react-virtual';
import {
  CircleX,
  EyeOff,
  History,
  Layers,
  MessageSquare,
  OctagonAlert,
  PenLine,
  Reply,
  Search,
  X,
} from 'lucide-react';
import { memo, type PointerEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import { describeStanding } from '../../../common/cut.ts';
import type { LotSummary, SearchHit } from '../../../common/lot.ts';
import { STAGES, stageName, testName } from '../../../common/measure/index.ts';
import { counted } from '../../../common/words.ts';
import { Notice, useSize } from '../../ui/index.ts';
import { StateBadge } from '../approvals/index.ts';
import { lotApi, withQuery } from '../client/index.ts';
import { openWithDrop } from '../desk/index.ts';
import { isForOneLot, useDrop } from '../forms/index.ts';
import { LoadedPicture, Siblings, Status, versioned } from '../page/index.ts';
import { failingTestsOf, type Group, useScrollPosition } from './arrange.ts';

const LotCard = memo(function LotCard({
  lot,
  siblings,
  name,
  hit,
}: Group & { hit: SearchHit | undefined }): ReactElement {
  const { key, title, stage, takes, cut, newest, latest, open_rounds, failing_tests, problems } = lot;
  // The card leads to the note that it shows: the one that a search found, or else the latest.
  const found = hit?.line;
  const note = found ? null : lot.note;
  const place = hit?.note ?? note;
  const failures = failingTestsOf(lot);
  const reported = failing_tests.filter((id) => !failures.includes(id));
  const outdated = lot.tests?.cells.filter(({ status, is_stale }) => status === 'fail' && is_stale) ?? [];
  const counts = [
    stage !== null && `Stage: ${stageName(stage)}`,
    takes.length > 0 && counted(takes.length, 'take'),
    takes.length > 1 && cut.take !== null && `${cut.take} is in the cut`,
  ];
  const [refusal, setRefusal] = useState<string | null>(null);
  const drop = useDrop((media) => openWithDrop(key, media), setRefusal, { wants: isForOneLot });
  return (
    <article className="card" {...drop}>
      <Link
        href={withQuery(`/lots/${key}`, {
          new: place?.take,
          frame: place?.frame,
          panel: hit?.note && 'notes',
        })}
      >
        <Cover lot={lot} />
        {stage !== null && <Stage stage={stage} />}
        <div className="card-title">
          <h2 dir="auto" className="clamped">
            {title}
          </h2>
          {lot.synthetic && <span className="tag">Synthetic</span>}
        </div>
        {name !== title && <bdi className="card-name quiet clamped">{name}</bdi>}
        <div className="card-facts">
          {cut.state !== 'in_round' && <StateBadge standing={cut} />}
          {latest && latest.status !== 'accepted' && !latest.is_vote_only && (
            <Status status={latest.status} />
          )}
          {open_rounds.length > 0 && (
            <span className="status open">
              <EyeOff />
              {counted(open_rounds.length, 'open round')}
            </span>
          )}
          {lot.open_rankings.length > 0 && (
            <span className="status open">
              <EyeOff />
              {counted(lot.open_rankings.length, 'open ranking')}
            </span>
          )}
          {lot.open_notes > 0 && (
            <span className="status">
              <PenLine />
              {counted(lot.open_notes, 'open note')}
            </span>
          )}
          <span className="card-counts quiet" dir="auto">
            {counts.filter(Boolean).join(' · ')}
          </span>
        </div>
        <div className="card-lines">
          {newest.take !== null && newest.take !== cut.take && (
            <Line icon={<Layers />} text={`Newer: ${newest.take} · ${describeStanding(newest)}`} />
          )}
          {newest.state === 'changes_asked' && newest.remark && (
            <Line icon={<Reply />} text={newest.remark} />
          )}
          {found && <Line icon={<Search />} text={found} />}
          {failures.length > 0 && (
            <Line icon={<CircleX className="bad" />} text={`Fails: ${failures.map(testName).join(' · ')}`} />
          )}
          {outdated.length > 0 && (
            <Line
              icon={<History />}
              text={`Changed since it failed: ${outdated.map(({ id }) => testName(id)).join(' · ')}`}
            />
          )}
          {reported.length > 0 && (
            <Line
              icon={<X className="bad" />}
              text={`Reported to fail: ${reported.map(testName).join(' · ')}`}
            />
          )}
          {lot.gap && !found && <Line icon={<MessageSquare />} text={lot.gap} />}
          {note && <Line icon={<PenLine />} text={`Frame ${note.number}: ${note.text || 'a draw-over'}`} />}
          {problems.length > 0 && <Line icon={<OctagonAlert className="bad" />} text={problems.join(' ')} />}
        </div>
      </Link>
      {refusal && <Notice tone="bad">{refusal}</Notice>}
      <Siblings lots={siblings} />
    </article>
  );
});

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
  useScrollPosition(() => document.scrollingElement, width > 0);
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
          {groups.slice(index * columns, (index + 1) * columns).map((group) => (
            <LotCard key={group.lot.key} {...group} hit={hits?.get(group.lot.key)} />
          ))}
        </div>
      ))}
    </div>
  );
});

/** A card that is only scrolled past, or crossed by the pointer, asks for no picture. */
const LINGER_MS = 120;

function Stage({ stage }: { stage: number }): ReactElement {
  const done = `${(100 * (stage + 1)) / STAGES.length}%`;
  const title = `Stage ${stage + 1} of ${STAGES.length}`;
  return (
    <div
      className="card-stage"
      title={title}
      style={{ '--done': done, '--stages': STAGES.length } as object}
    />
  );
}

function Line({ icon, text }: { icon: ReactElement; text: string }): ReactElement {
  return (
    <p title={text}>
      {icon}
      <span dir="auto" className="clamped">
        {text}
      </span>
    </p>
  );
}

/** The lot's picture, which scrubs under the pointer. */
function Cover({ lot: { key, cover } }: { lot: LotSummary }): ReactElement {
  const [isHovered, setHovered] = useState(false);
  const [isInSight, isScrubbing] = [useLingering(true), useLingering(isHovered)];
  const video = useRef<HTMLVideoElement>(null);
  const share = useRef(0.5);
  const moves = cover.take !== null || cover.has_footage;
  const input = { param: { lot: key }, query: { take: cover.take ?? undefined } };
  const poster = moves ? versioned(lotApi.poster.$url(input).href, cover.version) : null;
  const still = cover.has_image ? lotApi.cover.$url({ param: input.param }).href : poster;

  const seek = (): void => {
    if (video.current?.duration) video.current.currentTime = share.current * video.current.duration;
  };
  const follow = ({ clientX, currentTarget, pointerType }: PointerEvent<HTMLElement>): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    share.current = (clientX - left) / width;
    setHovered(pointerType !== 'touch');
    seek();
  };
  return (
    <div className="cover" onPointerMove={follow} onPointerLeave={() => setHovered(false)}>
      {isInSight || !still ? <LoadedPicture src={still} /> : <span className="poster" />}
      {moves && isScrubbing && (
        <video
          ref={video}
          src={versioned(lotApi.flipbook.$url(input).href, cover.version)}
          muted
          preload="auto"
          onLoadedMetadata={seek}
        />
      )}
    </div>
  );
}

/** True once `value` has been so for a moment. */
function useLingering(value: boolean): boolean {
  const [hasLingered, setLingered] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLingered(value), value ? LINGER_MS : 0);
    return () => clearTimeout(timer);
  }, [value]);
  return value && hasLingered;
}
