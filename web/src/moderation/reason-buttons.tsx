import type { ReactNode } from "react";
import { useSend } from "../api/use-send.ts";
import { useShell } from "../app/shell.ts";
import {
  ReportDocument,
  SetArticleRemovedDocument,
  SetCommentRemovedDocument,
  type TargetKind,
} from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Field } from "../ui/field.tsx";
import type { Values } from "../ui/form.tsx";
import { Prompt } from "../ui/prompt.tsx";
import { toast } from "../ui/toast.tsx";

export function ReasonField(): ReactNode {
  const limit = useShell().site?.limits.reason;
  return <Field name="reason" label={t("moderation.reason")} limit={limit} autoComplete="off" required />;
}

export function ReportButton({ kind, id }: { kind: TargetKind; id: string }): ReactNode {
  const send = useSend();

  async function report(value: Values): Promise<void> {
    await send(ReportDocument, { kind, id, reason: value("reason") });
    toast(t("moderation.reported"));
  }

  return (
    <Prompt label={t("moderation.report")} title={t("moderation.reportTitle")} action={report}>
      <ReasonField />
    </Prompt>
  );
}

interface RemoveProps {
  kind: "ARTICLE" | "COMMENT";
  id: string;
  /** It is already removed, so the button restores it. */
  removed?: boolean;
  className?: string;
  onDone(): unknown;
}

export function RemoveButton({ kind, id, removed = false, className, onDone }: RemoveProps): ReactNode {
  const send = useSend();
  const verb = removed ? "restore" : "remove";

  async function toggle(value: Values): Promise<void> {
    const variables = { id, removed: !removed, reason: value("reason") };
    await (kind === "ARTICLE"
      ? send(SetArticleRemovedDocument, variables)
      : send(SetCommentRemovedDocument, variables));
    toast(t(`moderation.${verb}d`));
    await onDone();
  }

  return (
    <Prompt
      className={className}
      label={t(`moderation.${verb}`)}
      title={t(`moderation.${verb}Title`)}
      text={removed ? undefined : t("moderation.removeText")}
      action={toggle}
      danger={!removed}
    >
      <ReasonField />
    </Prompt>
  );
}
