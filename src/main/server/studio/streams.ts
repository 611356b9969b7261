// One take's pictures, for the player. A request that hangs up stops its decoder.
import { type Context, type Env, Hono } from 'hono';
import { stream } from 'hono/streaming';
import { Refusal } from '../../../common/refusal.ts';
import { partHeader } from '../../../common/streams.ts';
import { exactPictures, exactPng, proxySegment, type Span, type StreamSource } from '../../media/index.ts';
import { describeError } from '../errors.ts';

export function streamRoutes<E extends Env>(
  find: (c: Context<E>, name: string) => StreamSource | undefined,
): Hono<E> {
  const sourceOf = (c: Context<E>): StreamSource => {
    const source = find(c, c.req.param('name') ?? '');
    if (source) return source;
    throw new Refusal('The studio no longer has these pictures open. Reload the page.');
  };
  return new Hono<E>()
    .get('/:name/proxy', (c) => {
      const [source, pictures] = [sourceOf(c), spanIn(c)];
      const kind = {
        height: Number(c.req.query('height')),
        isLossless: c.req.query('lossless') !== undefined,
      };
      return sendParts(c, (signal) => proxySegment(source, pictures, kind, signal));
    })
    .get('/:name/exact', (c) => {
      const [source, pictures] = [sourceOf(c), spanIn(c)];
      return sendParts(c, async function* (signal) {
        let left = pictures.end - pictures.start;
        for await (const picture of exactPictures(source, pictures, signal)) {
          yield partHeader(picture.length);
          // The decoder puts the next picture in the same buffer, while the socket may still be sending this one.
          yield --left > 0 ? Buffer.from(picture) : picture;
        }
      });
    })
    .get('/:name/png', async (c) => {
      const png = await exactPng(sourceOf(c), Number(c.req.query('picture')), c.req.raw.signal);
      return c.body(new Uint8Array(png), 200, { 'Content-Type': 'image/png' });
    });
}

function spanIn(c: Context): Span {
  return { start: Number(c.req.query('start')), end: Number(c.req.query('end')) };
}

function sendParts(c: Context, open: (signal: AbortSignal) => AsyncIterable<Uint8Array>): Response {
  c.header('Content-Type', 'application/octet-stream');
  return stream(c, async (body) => {
    const hangingUp = new AbortController();
    const signal = AbortSignal.any([hangingUp.signal, c.req.raw.signal]);
    body.onAbort(() => hangingUp.abort());
    try {
      for await (const bytes of open(signal)) await body.write(bytes);
    } catch (error) {
      if (signal.aborted) return;
      const reason = Buffer.from(describeError(error));
      await body.write(Buffer.concat([partHeader(-reason.length), reason]));
    }
  });
}
