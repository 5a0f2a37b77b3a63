import { type ReactNode, useEffect } from "react";
import { Link } from "wouter";
import { failureOf, fieldFailed } from "../api/failure.ts";
import type { Role, ShellFragment } from "../generated/operations.ts";
import { describeFailure } from "../i18n/describe-failure.ts";
import { t } from "../i18n/index.ts";
import { Message, Skeleton } from "../ui/states.tsx";
import { useEnterPath } from "./location.ts";
import { useScrollPosition } from "./scroll.ts";
import { hasRole, useShell } from "./shell.ts";
import type { ScreenQuery } from "./use-screen.ts";

interface Props<Data, Subject extends keyof Data> {
  query: ScreenQuery<Data>;
  /** The root field without which there is nothing to show. */
  subject: Subject & string;
  title: string | undefined;
  /** A banned member counts as a MEMBER here, since they can still read their own screens. */
  requires?: Role;
  /** Shown below the news that the subject is not there. */
  whenGone?: ReactNode;
  children(subject: NonNullable<Data[Subject]>, data: Data): ReactNode;
}

/** Shows a screen's content, or why not: loading, failed, not found, or not for this viewer. */
export function Screen<Data extends ShellFragment, Subject extends keyof Data>(props: Props<Data, Subject>): ReactNode {
  const { query, subject, title, requires, whenGone, children } = props;
  const { data, error, loading } = query;
  const { site } = useShell();
  const content = data?.[subject];

  useScrollPosition(content != null || !loading);
  useEffect(() => {
    if (site) document.title = title ? `${title} · ${site.name}` : site.name;
  }, [title, site]);

  // The viewer comes from the screen's own answer, which `useShell` follows a render later.
  if (requires && data && !fieldFailed(error, "me")) {
    if (!data.me) return <SignInFirst />;
    if (requires !== "MEMBER" && !hasRole(data.me, requires)) return <Forbidden />;
  }
  if (data && content != null) return children(content, data);
  if (loading) return <Skeleton />;
  if (data && (!fieldFailed(error, subject) || failureOf(error).field === "id")) {
    return (
      <>
        <NotFound />
        {whenGone}
      </>
    );
  }
  return (
    <Message page title={t("state.failed")} text={describeFailure(error)}>
      <button className="button" onClick={() => query.reload()}>
        {t("action.retry")}
      </button>
    </Message>
  );
}

export function NotFound(): ReactNode {
  return (
    <Message page title={t("state.notFound")} text={t("state.notFoundText")}>
      <Link className="button" href="/">
        {t("nav.toHome")}
      </Link>
    </Message>
  );
}

export function Forbidden(): ReactNode {
  return <Message page title={t("state.forbidden")} text={t("error.FORBIDDEN")} />;
}

function SignInFirst(): ReactNode {
  const enterPath = useEnterPath();
  return (
    <Message page title={t("state.signInFirst")} text={t("state.signInFirstText")}>
      <Link className="button primary" href={enterPath("sign-in")}>
        {t("account.signIn")}
      </Link>
    </Message>
  );
}
