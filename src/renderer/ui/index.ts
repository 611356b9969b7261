export { DialogButton, IconButton } from './buttons.tsx';
export { Dialog } from './Dialog.tsx';
export { Doodle } from './Doodle.tsx';
export { guardDoubleClicks } from './double-click.ts';
export { CheckField, Field, InputField, Options, SelectField, type SelectProps } from './Field.tsx';
export { Menu, type MenuItem } from './Menu.tsx';
export { Meter } from './Meter.tsx';
export { Notice, Notices } from './Notice.tsx';
export { useSize } from './useSize.ts';
