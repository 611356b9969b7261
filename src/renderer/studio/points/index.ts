export { PointEditor } from './editor.ts';
export { PointLayer } from './PointLayer.tsx';
export { Points } from './Points.tsx';
export { Prompt, pointShortcuts } from './Prompt.tsx';
export { usePoints } from './usePoints.ts';
