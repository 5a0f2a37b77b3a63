import type { ReactNode } from "react";
import { useShell } from "../app/shell.ts";
import { t } from "../i18n/index.ts";
import { Field } from "../ui/field.tsx";

export function PasswordField({ name, label, isNew }: { name: string; label: string; isNew?: boolean }): ReactNode {
  const { site } = useShell();
  const limit = isNew ? site?.limits.password : undefined;
  return (
    <Field
      type="password"
      name={name}
      label={label}
      limit={limit}
      hint={limit && t("form.atLeast", { min: limit.min })}
      autoComplete={isNew ? "new-password" : "current-password"}
      required
    />
  );
}
