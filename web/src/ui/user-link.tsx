import type { ReactNode } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths.ts";
import { t } from "../i18n/index.ts";

export function UserLink({ user }: { user: { name: string } | null }): ReactNode {
  if (!user) return <span className="user muted truncate">{t("account.nobody")}</span>;
  return (
    <Link className="user truncate" href={paths.user(user.name)}>
      <bdi>{user.name}</bdi>
    </Link>
  );
}

/** An initial, on a colour that the name decides. */
export function Avatar({ name = "" }: { name: string | undefined }): ReactNode {
  const characters = [...name];
  const hue = characters.reduce((sum, character) => (sum * 31 + character.codePointAt(0)!) % 360, 0);
  return (
    <span
      className="avatar"
      aria-hidden
      data-initial={characters[0]}
      style={name ? { background: `oklch(var(--avatar) ${hue})` } : undefined}
    />
  );
}
