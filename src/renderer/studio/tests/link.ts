import { withQuery } from '../location.ts';

export function testLink(lotKey: string, take?: string, test?: string): string {
  return withQuery(`/lots/${lotKey}/tests`, { new: take, test });
}
