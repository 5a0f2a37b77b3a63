import "./account.css";
import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { setToken } from "../api/session.ts";
import { useSend } from "../api/use-send.ts";
import { Screen } from "../app/screen.tsx";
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
import { PasswordField } from "./password-field.tsx";

const DELETIONS: AccountDeletion[] = ["KEEP_POSTS", "DELETE_POSTS"];

export default function SettingsScreen(): ReactNode {
  const query = useScreen(ShellDocument, {});
  const send = useSend();

  async function saveProfile(value: Values): Promise<void> {
    const name = value("name") === query.data?.me?.user.name ? undefined : value("name");
    await send(UpdateProfileDocument, { name, bio: value("bio") });
    toast(t("form.saved"));
  }

  async function changePassword(value: Values, form: HTMLFormElement): Promise<void> {
    await send(ChangePasswordDocument, { current: value("current"), next: value("next") });
    form.reset();
    toast(t("account.passwordChanged"));
  }

  async function deleteAccount(value: Values): Promise<void> {
    await send(DeleteAccountDocument, { mode: value("mode") as AccountDeletion, password: value("password") || null });
    discardDrafts(query.data!.me!.id);
    toast(t("account.deleted"));
    navigate("/");
    setToken(null);
  }

  return (
    <Screen query={query} subject="me" title={t("account.settings")} requires="MEMBER">
      {({ user, hasPassword }, { site }) => (
        <div className="stack settings">
          <h1>{t("account.settings")}</h1>
          <section className="panel padded">
            <h2>{t("account.profile")}</h2>
            <Form submit={t("action.save")} action={saveProfile}>
              <Field
                name="name"
                label={t("account.name")}
                limit={site?.limits.name}
                defaultValue={user.name}
                required
              />
              <TextField name="bio" label={t("account.bio")} limit={site?.limits.bio} defaultValue={user.bio ?? ""} />
            </Form>
          </section>
          {hasPassword && (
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
              text={t("form.final")}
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
