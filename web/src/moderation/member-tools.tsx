import "./moderation.css";
import { type ReactNode, useState } from "react";
import { useSend } from "../api/use-send.ts";
import { useShell } from "../app/shell.ts";
import {
  BanUserDocument,
  CreateClaimCodeDocument,
  type MemberFragment,
  type Role,
  SetRoleDocument,
  UnbanUserDocument,
} from "../generated/operations.ts";
import { describeBan, formatDay } from "../i18n/format.ts";
import { t } from "../i18n/index.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { SelectField, TextField } from "../ui/field.tsx";
import type { Values } from "../ui/form.tsx";
import { Prompt } from "../ui/prompt.tsx";
import { useEdits } from "../ui/use-edits.ts";
import { ReasonField } from "./reason-buttons.tsx";

const ROLES: Role[] = ["MEMBER", "MODERATOR", "ADMIN"];
const BAN_DAYS = [1, 7, 30];
const DAY_MS = 86_400_000;

export const roleOptions = (): [string, string][] => ROLES.map((role) => [role, t(`role.${role}`)]);

export function MemberFacts({ user: { role, createdAt, ban } }: { user: MemberFragment }): ReactNode {
  return (
    <p className="byline">
      {role !== "MEMBER" && <span className="badge">{t(`role.${role}`)}</span>}
      <span>{t("account.joined", { date: formatDay(createdAt) })}</span>
      {ban && <span className="banned">{describeBan(ban)}</span>}
    </p>
  );
}

/** Empty unless the viewer has power over this member. */
export function MemberTools({ user }: { user: MemberFragment }): ReactNode {
  const viewer = useShell().me?.user;
  if (!viewer || viewer.ban || viewer.id === user.id) return null;
  return (
    <div className="actions">
      {ROLES.indexOf(viewer.role) > ROLES.indexOf(user.role) && <BanButton user={user} />}
      {viewer.role === "ADMIN" && <RoleButton user={user} />}
      {viewer.role === "ADMIN" && <ClaimCode user={user} />}
    </div>
  );
}

function BanButton({ user: { id, name, ban } }: { user: MemberFragment }): ReactNode {
  const send = useSend();
  if (ban) return <ActionButton action={() => send(UnbanUserDocument, { id })}>{t("moderation.unban")}</ActionButton>;

  function banUser(value: Values): Promise<unknown> {
    const until = value("days") ? new Date(Date.now() + Number(value("days")) * DAY_MS).toISOString() : null;
    return send(BanUserDocument, { id, until, reason: value("reason") });
  }

  const lengths = BAN_DAYS.map((count) => [String(count), t("moderation.days", { count })] as const);
  return (
    <Prompt label={t("moderation.ban")} title={t("moderation.banTitle", { name })} action={banUser} danger>
      <SelectField name="days" label={t("moderation.length")} options={[...lengths, ["", t("moderation.forever")]]} />
      <ReasonField />
    </Prompt>
  );
}

function RoleButton({ user: { id, name, role } }: { user: MemberFragment }): ReactNode {
  const send = useSend();
  const { bind, changes, reset } = useEdits({ role });
  const save = async (): Promise<unknown> => changes.role && send(SetRoleDocument, { id, role: changes.role });
  return (
    <Prompt label={t("moderation.setRole")} title={name} confirm={t("action.save")} action={save} onClose={reset}>
      <SelectField label={t("moderation.role")} options={roleOptions()} {...bind("role")} />
    </Prompt>
  );
}

function ClaimCode({ user: { id, name } }: { user: MemberFragment }): ReactNode {
  const send = useSend();
  const [claim, setClaim] = useState<{ code: string; address: string }>();

  async function create(): Promise<void> {
    setClaim({ code: await send(CreateClaimCodeDocument, { id }), address: `${location.origin}/claim` });
  }

  const label = t("account.code");
  if (!claim) {
    return (
      <Prompt label={label} title={name} text={t("moderation.codeText")} confirm={t("action.create")} action={create} />
    );
  }
  return (
    <div className="claim-code">
      <TextField
        label={label}
        value={claim.code}
        rows={3}
        readOnly
        autoFocus
        onFocus={({ target }) => target.select()}
      />
      <small>{t("moderation.codeUse", { address: claim.address })}</small>
    </div>
  );
}
