import { type MouseEvent, useEffect, useEffectEvent } from 'react';

/** Ctrl+Z, except in a dialog or in text, which has an undo of its own. */
export function useUndoKey(undo: (() => void) | null): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === 'z';
    if (!undo || !isUndo || (event.target as Element).matches('dialog *, :read-write')) return;
    event.preventDefault();
    undo();
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}

/** A clicked button does not keep the focus, or Space would press it again instead of playing. */
export function leaveFocus(event: MouseEvent): void {
  if (!(event.target as Element).closest('button:not(dialog *)')) return;
  event.preventDefault();
  (document.activeElement as HTMLElement | null)?.blur();
}
