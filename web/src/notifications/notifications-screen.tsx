import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { Link } from "wouter";
import { useSend } from "../api/use-send.ts";
import { paths } from "../app/paths.ts";
import { Screen } from "../app/screen.tsx";
import { hasRole } from "../app/shell.ts";
import { useScreen } from "../app/use-screen.ts";
import { MarkReadDocument, type NotificationFragment, NotificationsDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Entries } from "../ui/entries.tsx";
import { Time } from "../ui/time.tsx";
import { toastFailure } from "../ui/toast.tsx";

export default function NotificationsScreen(): ReactNode {
  const query = useScreen(NotificationsDocument, {}, { list: ({ me }) => me?.notifications });
  const send = useSend();
  const newest = query.data?.me?.notifications?.nodes[0];
  const unread = query.data?.me?.unreadNotificationCount;
  const mayMark = hasRole(query.data?.me, "MEMBER");

  // Seeing them is reading them. They keep their marks until the list is next fetched.
  const markRead = useEffectEvent((upTo: string) => void send(MarkReadDocument, { upTo }).catch(toastFailure));
  useEffect(() => {
    if (mayMark && newest && !newest.read) markRead(newest.id);
  }, [newest?.id, mayMark]);

  // The bell's subscription raises the count when another arrives.
  const lastUnread = useRef(unread);
  useEffect(() => {
    if ((unread ?? 0) > (lastUnread.current ?? Infinity) && !query.loading) void query.reload();
    lastUnread.current = unread;
  });

  return (
    <Screen query={query} subject="me" title={t("notification.title")} requires="MEMBER">
      {({ notifications }) => (
        <div className="panel reading-width">
          <h1 className="panel-head">{t("notification.title")}</h1>
          <Entries query={query} connection={notifications} empty={t("notification.none")}>
            {(notification) => <Notification key={notification.id} {...notification} />}
          </Entries>
        </div>
      )}
    </Screen>
  );
}

function Notification(notification: NotificationFragment): ReactNode {
  const { kind, read, createdAt, article, comment, removedText, reason } = notification;
  const headline = t(`notification.${kind}`, { name: comment?.author?.name ?? t("account.nobody") });
  return (
    <li>
      <p className="row">
        {!read && <span className="badge accent">{t("notification.new")}</span>}
        {article ? (
          <Link
            className="entry-title"
            href={comment ? paths.comment(article.id, comment.id) : paths.article(article.id)}
          >
            {headline}
          </Link>
        ) : (
          <span className="entry-title">{headline}</span>
        )}
      </p>
      <p className="snippet">{removedText ?? (comment?.bodyHtml ? textOf(comment.bodyHtml) : t("comment.deleted"))}</p>
      {reason && <p>{t("moderation.because", { reason })}</p>}
      <p className="byline">
        {article && <span className="truncate">{article.title}</span>}
        <Time at={createdAt} />
      </p>
    </li>
  );
}

/** A parsed document runs and loads nothing. */
function textOf(html: string): string {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const image of body.querySelectorAll("img")) image.replaceWith(image.alt || t("editor.image"));
  return body.textContent;
}
