// Critics who use a link without a browser.
import { randomBytes } from 'node:crypto';
import { request } from 'node:http';

export const ON_LOOPBACK = { host: '127.0.0.1', port: 0 };

/** Unlike fetch, this sends any Host and follows no redirect. */
export function ask(url, { body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    request(url, { method: body ? 'POST' : 'GET', ...options }, async (response) => {
      const bytes = Buffer.concat(await response.toArray());
      const { statusCode: status, headers } = response;
      const json = bytes.length > 0 && headers['content-type']?.includes('json') ? JSON.parse(bytes) : null;
      resolve({ status, headers, bytes, json });
    })
      .on('error', reject)
      .end(body);
  });
}

/** What the requests of one more browser start with, for this link. */
export const inNewBrowser = (link) => `${link}${randomBytes(16).toString('hex')}/`;

/** Claims a link and fetches its first trial, as the page would. */
export async function sitDown(link) {
  const base = inNewBrowser(link);
  await ask(`${base}claim`, { method: 'POST' });
  const trial = `${base}trials/0/`;
  const { json: brief } = await ask(`${trial}brief`);
  await ask(`${trial}strip.mp4`, { headers: { range: 'bytes=0-1' } });
  return { base, trial, brief };
}
