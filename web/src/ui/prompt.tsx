import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { Form, type Values } from "./form.tsx";

interface Props {
  /** Names the button that opens it, and the one that confirms. */
  label: string;
  title: string;
  text?: string;
  confirm?: string;
  cancel?: string;
  danger?: boolean;
  className?: string;
  action(value: Values): Promise<unknown>;
  onClose?(): void;
  children?: ReactNode;
}

/** A button that asks first, in a modal form. */
export function Prompt({ label, className = "text-button", onClose, ...dialog }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  function close(): void {
    setOpen(false);
    onClose?.();
  }
  return (
    <>
      <button type="button" className={className} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && <PromptDialog label={label} {...dialog} onClose={close} />}
    </>
  );
}

export function PromptDialog(props: Props): ReactNode {
  const { label, title, text, confirm = label, cancel, danger, action, onClose, children } = props;
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  // Closing it natively returns the focus to the button.
  const close = (): void => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {text && <p className="muted">{text}</p>}
      <Form
        submit={confirm}
        cancel={cancel}
        danger={danger}
        action={(value) => action(value).then(close)}
        onCancel={close}
      >
        {children}
      </Form>
    </dialog>
  );
}
