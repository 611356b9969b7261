import { type DragEvent, useState } from 'react';
import { type Picked, pickedFromDrop } from './picked.ts';

interface DropTarget {
  'data-dropping': boolean;
  onDragOver: (event: DragEvent) => void;
  onDragLeave: () => void;
  onDrop: (event: DragEvent) => void;
}

/** Props that make an element take dropped media. The innermost target wins. */
export function useDrop(
  onPick: (picked: Picked) => void,
  onRefuse: (message: string) => void,
  read: typeof pickedFromDrop = pickedFromDrop,
): DropTarget {
  const [isOver, setOver] = useState(false);
  const claim = (event: DragEvent): boolean => {
    if (!event.dataTransfer.types.includes('Files')) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  };
  return {
    'data-dropping': isOver,
    onDragOver: (event) => setOver(claim(event)),
    onDragLeave: () => setOver(false),
    onDrop: (event) => {
      setOver(false);
      if (claim(event)) read(event.dataTransfer).then(onPick, (error: Error) => onRefuse(error.message));
    },
  };
}
