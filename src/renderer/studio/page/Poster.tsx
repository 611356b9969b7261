import { Film } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { lotApi } from '../client/index.ts';

interface PosterProps {
  lotKey: string;
  take?: string | null;
  /** A browser shows the picture that it has for an address, even once another take has that name. */
  version?: string;
}

/** A still of a take or, with none named, of the footage. */
export function Poster({ lotKey, take, version }: PosterProps): ReactElement {
  const { href } = lotApi.poster.$url({ param: { lot: lotKey }, query: { take: take ?? undefined } });
  return <LoadedPicture src={versioned(href, version)} />;
}

export function versioned(href: string, version: string = ''): string {
  const url = new URL(href);
  if (version) url.searchParams.set('version', version);
  return url.href;
}

export function LoadedPicture({ src }: { src: string | null }): ReactElement {
  const [broken, setBroken] = useState<string | null>(null);
  if (src !== null && src !== broken) {
    return <img className="poster" src={src} alt="" loading="lazy" onError={() => setBroken(src)} />;
  }
  return (
    <span className="poster">
      <Film />
    </span>
  );
}
