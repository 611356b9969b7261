import { useQuery } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { Dialog, Meter, Notice } from '../../ui/index.ts';
import { changed, lotApi, navigate, queryOf, useQueryParams } from '../client/index.ts';

export function EvidenceLink({ file, children }: { file: string; children?: ReactNode }): ReactElement {
  return <Link href={changed({ file })}>{children ?? <bdi>{file}</bdi>}</Link>;
}

/** Shows the file that the URL names. */
export function EvidenceDialog({ lotKey }: { lotKey: string }): ReactElement | null {
  const file = useQueryParams().get('file');
  if (file === null) return null;
  return (
    <Dialog title={file} onClose={() => navigate(changed({ file: null }), { replace: true })}>
      <div className="evidence">
        <Contents lotKey={lotKey} file={file} />
      </div>
    </Dialog>
  );
}

function Contents({ lotKey, file }: { lotKey: string; file: string }): ReactElement {
  const input = { param: { lot: lotKey }, query: { ref: file } };
  const { data, error } = useQuery(queryOf(lotApi.evidence, input));
  const url = lotApi.file.$url(input).href;
  if (error) return <Notice tone="bad">{error.message}</Notice>;
  if (!data) return <Meter label="Reading…" share={null} />;
  if (data.kind === 'folder') {
    return (
      <ul className="plain-list">
        {data.names.map((name) => (
          <li key={name}>
            <EvidenceLink file={`${file.replace(/\/$/, '')}/${name}`}>{name}</EvidenceLink>
          </li>
        ))}
      </ul>
    );
  }
  return (
    <>
      {data.kind === 'text' && <pre className="raw">{data.text}</pre>}
      {data.kind === 'text' && data.is_cut && <p className="quiet">That is its first megabyte.</p>}
      {data.kind === 'image' && <img src={lotApi.picture.$url(input).href} alt={file} />}
      {data.kind === 'movie' && <video src={url} controls loop muted />}
      {data.kind === 'other' && <p className="quiet">This kind of file cannot be shown here.</p>}
      <a href={url} download={file.split('/').at(-1)}>
        Save a copy
      </a>
    </>
  );
}
