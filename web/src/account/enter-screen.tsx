import "./account.css";
import type { ReactNode } from "react";
import { Link, Redirect } from "wouter";
import { failureOf } from "../api/failure.ts";
import { setToken } from "../api/session.ts";
import { useSend } from "../api/use-send.ts";
import { useAddress, useEnterPath } from "../app/location.ts";
import { returnPath } from "../app/paths.ts";
import { Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { ClaimAccountDocument, ShellDocument, SignInDocument, SignUpDocument } from "../generated/operations.ts";
import { describeFailure } from "../i18n/describe-failure.ts";
import { t } from "../i18n/index.ts";
import { Field } from "../ui/field.tsx";
import { Form, type Values } from "../ui/form.tsx";
import { Message } from "../ui/states.tsx";
import { readStored, writeStored } from "../ui/stored.ts";
import { PasswordField } from "./password-field.tsx";

/** The three ways to a session. */
export default function EnterScreen({ way }: { way: "signIn" | "signUp" | "claim" }): ReactNode {
  const query = useScreen(ShellDocument, {});
  const send = useSend();
  const address = useAddress();
  const enterPath = useEnterPath();
  const title = t(`account.${way}`);

  async function enter(value: Values): Promise<void> {
    const [name, password] = [value("name"), value("password")];
    const deviceToken = readStored("device");
    const requests = {
      signIn: () => send(SignInDocument, { name, password, deviceToken }),
      signUp: () => send(SignUpDocument, { name, password, deviceToken }),
      claim: () => send(ClaimAccountDocument, { code: value("code").trim(), password, deviceToken }),
    };
    const session = await requests[way]();
    writeStored("device", session.deviceToken);
    setToken(session.token);
  }

  return (
    <Screen query={query} subject="site" title={title}>
      {({ limits, passwordSignUp }, { me }) => {
        if (me) return <Redirect href={returnPath(address)} replace />;
        if (way === "signUp" && !passwordSignUp) return <Message page title={title} text={t("account.signUpClosed")} />;
        const nameLimit = way === "signUp" ? limits.name : undefined;
        return (
          <div className="panel padded enter">
            <h1>{title}</h1>
            <Form submit={title} action={enter} describe={describeRefusal}>
              {way === "claim" ? (
                <Field name="code" label={t("account.code")} hint={t("account.codeHint")} autoComplete="off" required />
              ) : (
                <Field
                  name="name"
                  label={t("account.name")}
                  limit={nameLimit}
                  hint={nameLimit && t("form.between", { min: nameLimit.min, max: nameLimit.max })}
                  autoComplete="username"
                  autoCapitalize="off"
                  autoFocus
                  required
                />
              )}
              <PasswordField name="password" label={t("account.password")} isNew={way !== "signIn"} />
            </Form>
            <p className="other-ways">
              {way !== "signIn" && <Link href={enterPath("sign-in")}>{t("account.toSignIn")}</Link>}
              {way === "signIn" && passwordSignUp && <Link href={enterPath("sign-up")}>{t("account.toSignUp")}</Link>}
              {way === "signIn" && <Link href={enterPath("claim")}>{t("account.toClaim")}</Link>}
            </p>
          </div>
        );
      }}
    </Screen>
  );
}

function describeRefusal(error: unknown): string {
  return failureOf(error).code === "UNAUTHENTICATED" ? t("error.wrongPassword") : describeFailure(error);
}
