import { type ChangeEvent, useState } from "react";

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export interface Edits<Values> {
  /** The props of the control for that value. */
  bind(name: keyof Values & string): { name: string; value: string; onChange(event: ChangeEvent<Control>): void };
  /** Only what the person changed, so that saving cannot undo what was changed elsewhere. */
  changes: Partial<Values>;
  /** Forgets the changes, or only those that were `sent`, so that what was typed since stays. */
  reset(sent?: Partial<Values>): void;
}

/** A form over saved values. A control follows its saved value until the person changes it. */
export function useEdits<Values extends Record<string, string>>(saved: Values): Edits<Values> {
  const [changes, setChanges] = useState<Partial<Values>>({});
  return {
    bind: (name) => ({
      name,
      value: changes[name] ?? saved[name]!,
      onChange: ({ target: { value } }) =>
        setChanges((others) => ({ ...others, [name]: value === saved[name] ? undefined : value })),
    }),
    changes,
    reset: (sent) =>
      setChanges((now) => {
        const typedSince = Object.entries(now).filter(([name, value]) => sent && value !== sent[name]);
        return Object.fromEntries(typedSince) as Partial<Values>;
      }),
  };
}
