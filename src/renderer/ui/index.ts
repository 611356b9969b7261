export { Dialog } from './Dialog.tsx';
export { Doodle } from './Doodle.tsx';
export { CheckField, Field, InputField } from './Field.tsx';
export { Menu, type MenuItem } from './Menu.tsx';
export { Meter } from './Meter.tsx';
export { Notice } from './Notice.tsx';
export { useSize } from './useSize.ts';
