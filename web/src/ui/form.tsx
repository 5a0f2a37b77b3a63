import { type KeyboardEvent, type ReactNode, type SubmitEvent, useState } from "react";
import { describeFailure } from "../i18n/describe-failure.ts";
import { t } from "../i18n/index.ts";
import { useSingleFlight } from "./use-single-flight.ts";

/** A form's text, by each field's name. */
export type Values = (name: string) => string;

/** What a form does, apart from its fields. */
export interface Submission {
  submit: string;
  action(value: Values, form: HTMLFormElement): Promise<unknown>;
  onCancel?: (() => void) | undefined;
  /** Shown below the fields. */
  notice?: ReactNode;
}

interface Props extends Submission {
  cancel?: string | undefined;
  danger?: boolean | undefined;
  /** Holds the form back, while an image uploads for example. */
  waiting?: boolean;
  describe?(error: unknown): string;
  children?: ReactNode;
}

/** Submits once at a time. A failure is shown in place, and leaves every field as it was. */
export function Form(props: Props): ReactNode {
  const {
    submit,
    action,
    cancel = t("action.cancel"),
    onCancel,
    notice,
    danger,
    waiting,
    describe = describeFailure,
    children,
  } = props;
  const [pending, run] = useSingleFlight();
  const [failure, setFailure] = useState<string>();

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (waiting) return;
    const form = event.currentTarget;
    const values = new FormData(form);
    setFailure(undefined);
    run(() => action((name) => String(values.get(name) ?? ""), form)).catch((error) => setFailure(describe(error)));
  }

  function onKeyDown(event: KeyboardEvent<HTMLFormElement>): void {
    if (ignoreComposingEnter(event)) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      event.currentTarget.requestSubmit();
    }
  }

  return (
    <form className="form" onSubmit={onSubmit} onKeyDown={onKeyDown}>
      {children}
      {notice}
      {failure && (
        <p className="notice danger" role="alert">
          {failure}
        </p>
      )}
      <div className="form-actions">
        {onCancel && (
          <button type="button" className="button quiet" onClick={onCancel}>
            {cancel}
          </button>
        )}
        <button className={danger ? "button danger" : "button primary"} aria-busy={pending || waiting}>
          {submit}
        </button>
      </div>
    </form>
  );
}

/** Keeps the Enter that completes a Hangul syllable from also submitting. Returns whether this was one. */
export function ignoreComposingEnter(event: KeyboardEvent): boolean {
  // Safari ends the composition before it sends the key, and marks it only with the code 229.
  const composing = event.key === "Enter" && (event.nativeEvent.isComposing || event.keyCode === 229);
  if (composing && event.target instanceof HTMLInputElement) event.preventDefault();
  return composing;
}
