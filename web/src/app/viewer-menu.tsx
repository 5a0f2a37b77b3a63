import type { ReactNode } from "react";
import { Link } from "wouter";
import { setToken } from "../api/session.ts";
import { useSend } from "../api/use-send.ts";
import { SignOutDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Avatar } from "../ui/user-link.tsx";
import { paths } from "./paths.ts";
import { useHasRole } from "./shell.ts";

export function ViewerMenu({ name }: { name: string }): ReactNode {
  const send = useSend();
  const moderates = useHasRole("MODERATOR");
  // Someone leaving a shared computer must be signed out of it even when the server cannot be told.
  const signOut = (): Promise<unknown> => send(SignOutDocument, {}).finally(() => setToken(null));

  return (
    <div className="viewer">
      <button className="button quiet" popoverTarget="viewer-menu" aria-label={t("nav.account", { name })}>
        <Avatar name={name} />
        <span className="truncate">{name}</span>
      </button>
      <div id="viewer-menu" className="menu" popover="auto" onClick={(event) => event.currentTarget.hidePopover()}>
        <Link href={paths.user(name)}>{t("account.profile")}</Link>
        <Link href="/liked">{t("account.liked")}</Link>
        <Link href="/settings">{t("account.settings")}</Link>
        {moderates && <Link href="/moderation">{t("moderation.title")}</Link>}
        <ActionButton className="" action={signOut}>
          {t("account.signOut")}
        </ActionButton>
      </div>
    </div>
  );
}
