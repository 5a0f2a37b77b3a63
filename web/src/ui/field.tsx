import { type ComponentProps, type ReactNode, useId } from "react";
import type { LengthFragment } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";

type Props = ComponentProps<"input"> & {
  label: string;
  hint?: string | undefined;
  /** Its length in characters, from `Site.limits`. */
  limit?: LengthFragment | undefined;
};

export function Field({ label, hint, limit, ...input }: Props): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        aria-describedby={hint && `${id}-hint`}
        onInput={(event) => checkLength(event.currentTarget, limit)}
        {...input}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

type TextProps = ComponentProps<"textarea"> & Pick<Props, "label" | "limit">;

/** For text that may hold line breaks, which an `input` would drop. */
export function TextField({ label, limit, ...textarea }: TextProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea id={id} onInput={(event) => checkLength(event.currentTarget, limit)} {...textarea} />
    </div>
  );
}

type SelectProps = ComponentProps<"select"> & { label: string; options: (readonly [value: string, name: string])[] };

export function SelectField({ label, options, ...select }: SelectProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} {...select}>
        {options.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

/** `maxLength` would count UTF-16 units where the API counts characters, and would cut pasted text without a word. */
export function checkLength(control: HTMLInputElement | HTMLTextAreaElement, limit: LengthFragment | undefined): void {
  const length = [...control.value].length;
  const fits = !limit || length === 0 || (length >= limit.min && length <= limit.max);
  control.setCustomValidity(fits ? "" : t("form.length", { min: limit.min, max: limit.max, length }));
}
