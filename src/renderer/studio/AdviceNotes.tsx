import type { ReactElement } from 'react';
import type { Advice } from '../../common/formats/policy.ts';
import { describeExample } from '../../common/learn/lessons.ts';
import { Notice } from '../ui/Notice.tsx';

/** What the studio's policy advises about a fault. */
export function AdviceNotes({ advice = [] }: { advice?: Advice[] }): ReactElement[] {
  return advice.map(({ fault, text, examples = [] }) => (
    <Notice key={fault + text} tone="info">
      <p dir="auto">{text}</p>
      {examples.map(describeExample).map((example) => (
        <p key={example} className="quiet" dir="auto">
          {example}
        </p>
      ))}
    </Notice>
  ));
}
