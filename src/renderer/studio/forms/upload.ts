import { sum } from '../../../common/statistics.ts';
import type { Work } from '../../../common/work.ts';
import type { Picked } from './picked.ts';

const AT_ONCE = 4;

/** Sends what was picked to the main process, and returns the batch by which a request can name it. */
export async function upload({ name, files, isFolder }: Picked, { signal, report }: Work): Promise<string> {
  const batch = crypto.randomUUID();
  const folder = `uploads/${batch}/${isFolder ? `${encodeURIComponent(name)}/` : ''}`;
  const total = sum(files.map(({ file }) => file.size));
  let done = 0;
  const advance = (bytes: number): void => {
    done += bytes;
    report?.({ label: `Reading ${name}`, done, total });
  };
  const queue = files.values();
  const lane = async (): Promise<void> => {
    for (const { path, file } of queue) await put(folder + encodeURIComponent(path), file, advance, signal);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  return batch;
}

/** Uploads each thing that was picked, and gives its batch under the same key. */
export async function uploadAll<Key extends string>(
  picks: Partial<Record<Key, Picked>>,
  work: Work,
): Promise<Partial<Record<Key, string>>> {
  const batches: Partial<Record<Key, string>> = {};
  for (const [key, picked] of Object.entries(picks) as [Key, Picked | undefined][]) {
    if (picked) batches[key] = await upload(picked, work);
  }
  return batches;
}

/** XMLHttpRequest, since fetch cannot tell how much of a long movie has gone. */
function put(url: string, file: File, advance: (bytes: number) => void, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const abort = (): void => request.abort();
    let sent = 0;
    request.upload.onprogress = ({ loaded }) => {
      advance(loaded - sent);
      sent = loaded;
    };
    request.onloadend = () => {
      signal?.removeEventListener('abort', abort);
      if (request.status === 204) resolve();
      else reject(new Error(request.response?.error ?? `${file.name} could not be read. Choose it again.`));
    };
    signal?.addEventListener('abort', abort);
    request.responseType = 'json';
    request.open('PUT', url);
    request.send(file);
  });
}
