import type { Sharp, SharpOptions } from 'sharp';

/** sharp is loaded only when it is needed. Sizes are checked beforehand, against Sweatbox's own limit. */
export async function withSharp(bytes: Buffer, options: SharpOptions = {}): Promise<Sharp> {
  const { default: sharp } = await import('sharp');
  // Scanners and cameras write harmless oddities, which by default would stop it.
  return sharp(bytes, { limitInputPixels: false, failOn: 'error', ...options });
}
