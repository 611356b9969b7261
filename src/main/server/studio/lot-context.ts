import type { MiddlewareHandler } from 'hono';
import type { Lot } from '../../lots/index.ts';
import type { Workspace } from '../workspace.ts';

export interface InLot {
  Variables: { lot: Lot };
}

/** Opens the lot that the route's `:lot` stands for, as `c.var.lot`. */
export function withLot(workspace: Workspace): MiddlewareHandler<InLot> {
  return async (c, next) => {
    c.set('lot', await workspace.lot(c.req.param('lot') ?? ''));
    return next();
  };
}
