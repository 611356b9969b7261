import { stripElement } from '../../../common/review/packets.ts';

let shown: { trial: number; url: string } | undefined;

/** The URL of a strip that is packed in this page. Only the last one asked for is kept decoded. */
export function stripUrl(trial: number): string {
  if (shown?.trial === trial) return shown.url;
  if (shown) URL.revokeObjectURL(shown.url);
  const binary = atob(document.getElementById(stripElement(trial))?.textContent ?? '');
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  shown = { trial, url: URL.createObjectURL(new Blob([bytes], { type: 'video/mp4' })) };
  return shown.url;
}
