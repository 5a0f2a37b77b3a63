import { useSubscription } from "@apollo/client/react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { LiveUnreadDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Icon } from "../ui/icon.tsx";

export function NotificationBell({ unread }: { unread: number | null }): ReactNode {
  useSubscription(LiveUnreadDocument, { errorPolicy: "all", ignoreResults: true });
  const label = unread ? t("notification.unread", { count: unread }) : t("notification.title");
  return (
    <Link className="icon-button bell" href="/notifications" aria-label={label}>
      <Icon name="bell" />
      {unread ? <span className="bell-count">{unread > 99 ? "99+" : unread}</span> : null}
    </Link>
  );
}
