import { type ReactElement, useState } from 'react';
import type { PacketContents } from '../../../common/review/packets.ts';
import { Sitting } from '../Sitting.tsx';
import type { Trial } from '../trial.ts';
import { Afterword, PartWay } from './Afterword.tsx';
import { Outbox } from './Outbox.ts';
import { stripUrl } from './strips.ts';
import './packet.css';

/** The critic's page inside a packet. No studio is in reach, so the critic hands the verdicts back. */
export function Packed({ packet }: { packet: PacketContents }): ReactElement {
  const [outbox] = useState(() => new Outbox(packet));
  const [trials] = useState(() => packet.trials.map((_, index) => packedTrial(outbox, index)));
  return (
    <>
      <Sitting name={packet.name} trials={trials} />
      <PartWay outbox={outbox} />
    </>
  );
}

function packedTrial(outbox: Outbox, index: number): Trial {
  return {
    sitting: outbox.packet.id,
    brief: async () => outbox.brief(index),
    strip: () => stripUrl(index),
    send: async (text) =>
      outbox.add(index, JSON.parse(text))
        ? { verdict: String(outbox.brief(index).verdict) }
        : { error: 'This shot takes no more corrections.', fault: 'already_answered' },
    isPrivate: true,
    afterword: <Afterword outbox={outbox} />,
  };
}
