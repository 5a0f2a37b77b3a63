import "./account.css";
import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { setToken } from "../api/session.ts";
import { useSend } from "../api/use-send.ts";
import { Screen } from "../app/screen.tsx";
import { useShell } from "../app/shell.ts";
import { useScreen } from "../app/use-screen.ts";
import { discardDrafts } from "../editor/use-draft.ts";
import {
  type AccountDeletion,
  ChangePasswordDocument,
  DeleteAccountDocument,
  ShellDocument,
  UpdateProfileDocument,
} from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Field, SelectField, TextField } from "../ui/field.tsx";
import { Form, type Values } from "../ui/form.tsx";
import { Prompt } from "../ui/prompt.tsx";
import { toast } from "../ui/toast.tsx";
import { useEdits } from "../ui/use-edits.ts";
import { PasswordField } from "./password-field.tsx";

const DELETIONS: AccountDeletion[] = ["KEEP_POSTS", "DELETE_POSTS"];

export default function SettingsScreen(): ReactNode {
  const query = useScreen(ShellDocument, {});
  const send = useSend();

  async function changePassword(value: Values, form: HTMLFormElement): Promise<void> {
    await send(ChangePasswordDocument, { current: value("current"), next: value("next") });
    form.reset();
    toast(t("account.passwordChanged"));
  }

  async function deleteAccount(value: Values): Promise<void> {
    await send(DeleteAccountDocument, { mode: value("mode") as AccountDeletion, password: value("password") || null });
    toast(t("account.deleted"));
    navigate("/");
    setToken(null);
    discardDrafts(query.data!.me!.id);
  }

  return (
    <Screen query={query} subject="me" title={t("account.settings")} requires="MEMBER">
      {({ user, hasPassword }) => (
        <div className="stack settings">
          <h1>{t("account.settings")}</h1>
          {!user.ban && <ProfileForm user={user} />}
          {hasPassword && !user.ban && (
            <section className="panel padded">
              <h2>{t("account.password")}</h2>
              <Form submit={t("account.changePassword")} action={changePassword}>
                <PasswordField name="current" label={t("account.currentPassword")} />
                <PasswordField name="next" label={t("account.newPassword")} isNew />
              </Form>
            </section>
          )}
          <section className="panel padded spread">
            <div>
              <h2>{t("account.delete")}</h2>
              <p className="muted">{t("form.final")}</p>
            </div>
            <Prompt
              className="button"
              label={t("account.delete")}
              title={t("account.deleteTitle")}
              text={t("account.deleteText")}
              action={deleteAccount}
              danger
            >
              <SelectField
                name="mode"
                label={t("account.deletion")}
                options={DELETIONS.map((mode) => [mode, t(`account.${mode}`)])}
              />
              {hasPassword && <PasswordField name="password" label={t("account.password")} />}
            </Prompt>
          </section>
        </div>
      )}
    </Screen>
  );
}

function ProfileForm({ user: { name, bio } }: { user: { name: string; bio: string | null } }): ReactNode {
  const send = useSend();
  const limits = useShell().site?.limits;
  const { bind, changes, reset } = useEdits({ name, bio: bio ?? "" });

  async function save(): Promise<void> {
    await send(UpdateProfileDocument, changes);
    reset(changes);
    toast(t("form.saved"));
  }

  return (
    <section className="panel padded">
      <h2>{t("account.profile")}</h2>
      <Form submit={t("action.save")} action={save}>
        <Field label={t("account.name")} limit={limits?.name} required {...bind("name")} />
        <TextField label={t("account.bio")} limit={limits?.bio} {...bind("bio")} />
      </Form>
    </section>
  );
}
