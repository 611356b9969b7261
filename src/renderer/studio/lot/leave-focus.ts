import type { MouseEvent } from 'react';

/** A clicked button does not keep the focus, or Space would press it again instead of playing. */
export function leaveFocus(event: MouseEvent): void {
  if (!(event.target as Element).closest('button:not(dialog *)')) return;
  event.preventDefault();
  (document.activeElement as HTMLElement | null)?.blur();
}
