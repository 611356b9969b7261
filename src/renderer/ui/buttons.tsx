import { type ButtonHTMLAttributes, type ReactElement, type ReactNode, useState } from 'react';

type ButtonProps = ButtonHTMLAttributes<HTMLButtonElement>;

/** A button that shows an icon alone. The label is its name and its tip. */
export function IconButton({ label, ...button }: ButtonProps & { label: string }): ReactElement {
  return <button type="button" className="button plain icon" aria-label={label} title={label} {...button} />;
}

/** A button that opens a dialog, which goes when the button does. */
export function DialogButton({
  dialog,
  ...button
}: ButtonProps & { dialog: (onClose: () => void) => ReactNode }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="button" onClick={() => setOpen(true)} {...button} />
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
