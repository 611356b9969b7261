import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { LotView, VerdictDigest } from '../../../common/lot.ts';
import { withQuery } from '../location.ts';
import { Remarks } from '../round/Remarks.tsx';
import { AnswerMark } from '../Status.tsx';
import { EvidenceLink } from './EvidenceDialog.tsx';

export function Verdicts({ lot }: { lot: LotView }): ReactElement | null {
  if (lot.verdicts.length === 0) return null;
  return (
    <section aria-label="Verdicts">
      <h2 className="eyebrow">Every verdict</h2>
      {lot.verdicts.toReversed().map((verdict) => (
        <Verdict key={verdict.file} lot={lot} verdict={verdict} />
      ))}
    </section>
  );
}

function Verdict({ lot, verdict }: { lot: LotView; verdict: VerdictDigest }): ReactElement {
  const { file, critic, summary, findings, gap, repair, protect, moments, replies } = verdict;
  const round = lot.rounds.find((each) => each.round === verdict.round);
  return (
    <article className="verdict">
      <header>
        <h3 dir="auto">{critic ?? file}</h3>
        {round ? (
          <Link href={`/lots/${lot.key}/rounds/${round.round}`}>
            on <bdi>{round.after}</bdi>
          </Link>
        ) : (
          <span className="tag">From another tool</span>
        )}
      </header>
      {summary && <p dir="auto">{summary}</p>}
      <p className="findings">
        {findings.map(({ question, answer }) => (
          <AnswerMark key={question} answer={answer}>
            {question}: {answer}
          </AnswerMark>
        ))}
      </p>
      <Remarks replies={replies} gap={gap} repair={repair} protect={protect.join('\n')} />
      {moments.map(({ text, share }) => (
        <p key={text} dir="auto">
          {text} {share !== null && <Link href={withQuery(`/lots/${lot.key}`, { share })}>Go there</Link>}
        </p>
      ))}
      <footer>
        <EvidenceLink file={file}>The verdict as it was sent</EvidenceLink>
      </footer>
    </article>
  );
}
