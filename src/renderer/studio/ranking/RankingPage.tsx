// What a ranking came to, as a picture, and the next step from there.
import { useQuery } from '@tanstack/react-query';
import { EyeOff, Play } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { LotPageView } from '../../../common/lot.ts';
import { describeDoubts, type Leaderboard, topTwo } from '../../../common/ranking.ts';
import { counted, percent } from '../../../common/words.ts';
import { Intervals, Notices } from '../../ui/index.ts';
import { Decide, StateBadge } from '../approvals/index.ts';
import { lotApi, navigate, queryOf, useLot, withQuery } from '../client/index.ts';
import { Page, PendingPage, Poster } from '../page/index.ts';
import { OpenRoundDialog } from '../round/index.ts';
import './ranking.css';

export function RankingPage({ lotKey, ranking }: { lotKey: string; ranking: string }): ReactElement {
  const lot = useLot(lotKey).data;
  const query = useQuery(queryOf(lotApi.rankings[':ranking'].results, { param: { lot: lotKey, ranking } }));
  if (!query.data) return <PendingPage query={query} />;
  const { headline, people, models, votes, warnings } = query.data;
  const board = people ?? models;
  const top = board && topTwo(board);
  const critics = (kind: 'human' | 'model'): number =>
    new Set(votes.filter((vote) => vote.counted && vote.kind === kind).map(({ critic }) => critic)).size;
  const href = `/lots/${lotKey}`;
  const back = (
    <Link href={withQuery(href, { old: top?.runnerUp, new: top?.leader })} className="button">
      <Play />
      {top ? 'Watch the top two' : 'Watch the takes'}
    </Link>
  );
  return (
    <Page
      title="Ranking"
      parent={{ title: lot?.title ?? 'Lot', href }}
      isSynthetic={lot?.synthetic}
      actions={back}
    >
      <main className="results">
        <h2>{headline}</h2>
        <Notices tone="caution" lines={warnings} />
        {people && (
          <Strengths lotKey={lotKey} board={people} who={counted(critics('human'), 'person', 'people')} />
        )}
        {lot && top && <NextStep lot={lot} {...top} />}
        {models && people && <h3>Models, counted apart: {models.sentence}</h3>}
        {models && <Strengths lotKey={lotKey} board={models} who={counted(critics('model'), 'model')} />}
      </main>
    </Page>
  );
}

function Strengths({
  lotKey,
  board,
  who,
}: {
  lotKey: string;
  board: Leaderboard;
  who: string;
}): ReactElement {
  const rows = board.takes.map(({ name, strength, low, high, chance_best, won, lost, tied }) => ({
    key: name,
    heading: (
      <div className="ranked-take">
        <Poster lotKey={lotKey} take={name} />
        <span>
          <bdi>{name}</bdi>
          <small className="quiet figures">
            Won {won}, lost {lost}
            {tied > 0 && `, tied ${tied}`}
          </small>
        </span>
      </div>
    ),
    value: strength,
    low,
    high,
    verdict: percent(chance_best),
    standsOut: name === board.best,
  }));
  return (
    <>
      <Intervals columns={['Take', 'Weaker', 'Stronger', 'Chance of being best']} rows={rows}>
        From {counted(board.votes, 'answer')} by {who}. The dot is a take's strength, and the line is where it
        probably lies (a 95% interval).
      </Intervals>
      <Notices tone="info" lines={describeDoubts(board)} />
    </>
  );
}

function NextStep({
  lot,
  leader,
  runnerUp,
  areLevel,
}: { lot: LotPageView } & ReturnType<typeof topTwo>): ReactElement | null {
  const [isOpening, setOpening] = useState(false);
  const standing = lot.takes.find(({ name }) => name === leader)?.standing;
  if (!standing || lot.bag) return null;
  const pair = { before: runnerUp, after: leader };
  return (
    <section className="rankings" aria-label="Next step">
      <p>
        {areLevel
          ? `${leader} and ${runnerUp} are level. You can watch them and choose, or put them to a blind panel.`
          : 'A ranking accepts nothing. You can approve the leading take yourself, or put it to a blind panel.'}
      </p>
      <div className="actions">
        {!areLevel && (
          <>
            <b dir="auto">{leader}</b>
            <StateBadge standing={standing} />
            <Decide people={lot} lotKey={lot.key} take={leader} standing={standing} />
          </>
        )}
        <button type="button" className="button" onClick={() => setOpening(true)}>
          <EyeOff />
          Open a round
        </button>
      </div>
      {isOpening && (
        <OpenRoundDialog
          lot={lot}
          pair={pair}
          onOpened={() => navigate(withQuery(`/lots/${lot.key}`, { old: runnerUp, new: leader }))}
          onClose={() => setOpening(false)}
        />
      )}
    </section>
  );
}
