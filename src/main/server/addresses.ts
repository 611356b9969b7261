// Where a shared studio is found.
import { isIP, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { ShareOptions } from '../../common/formats/settings.ts';
import { Refusal } from '../../common/refusal.ts';
import { SHARE_PORT } from '../../common/review/index.ts';

export const EVERY_ADDRESS = '0.0.0.0';
/** Containers, virtual machines and VPNs: networks that a phone in the room is seldom on. */
const VIRTUAL = /^(docker|br-|veth|virbr|vmnet|vboxnet|bridge|u?tun|wg|tailscale|zt)|virtual|vmware/i;

/** This machine's IPv4 addresses on its networks, the likeliest first. */
export function localAddresses(
  interfaces: ReturnType<typeof networkInterfaces> = networkInterfaces(),
): string[] {
  const found = Object.entries(interfaces).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family, internal }) => family === 'IPv4' && !internal)
      .map(({ address }) => ({
        address,
        doubt: Number(VIRTUAL.test(name) || address.startsWith('169.254.')),
      })),
  );
  return found.sort((a, b) => a.doubt - b.doubt).map(({ address }) => address);
}

/** What every link starts with. With no network at all, that is an address for this machine alone. */
export function sharedUrl({ host, port = SHARE_PORT, public_url }: ShareOptions): string {
  if (public_url) return public_url;
  const isEvery = host === undefined || host === EVERY_ADDRESS || host === '::';
  const address = isEvery ? (localAddresses()[0] ?? '127.0.0.1') : host;
  return new URL(`http://${isIPv6(address) ? `[${address}]` : address}:${port}`).href;
}

/** The options as they were typed, made exact. */
export function parseShareOptions({ host, port, public_url }: ShareOptions): ShareOptions {
  return { host: host && parseHost(host), port, public_url: public_url && parsePublicUrl(public_url) };
}

function parseHost(text: string): string {
  const host = text.trim().replace(/^localhost$/i, '127.0.0.1');
  if (isIP(host) && !host.includes('%')) return host;
  throw new Refusal(`"${text}" is not an address to listen on. Give one such as 192.168.1.20.`);
}

function parsePublicUrl(text: string): string {
  const url = URL.parse(text.trim());
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname)
    return url.href.replace(/\/*$/, '/');
  throw new Refusal(
    `"${text}" is not a public address. Give one such as https://example.org/review, with no password, "?" or "#".`,
  );
}
