import { useApolloClient } from "@apollo/client/react";
import { type MouseEvent, type ReactNode, useEffect, useRef } from "react";
import { Link } from "wouter";
import { useSend } from "../api/use-send.ts";
import { paths } from "../app/paths.ts";
import { useHasRole, useShell } from "../app/shell.ts";
import { LikeButton } from "../articles/like-button.tsx";
import { type CommentFragment, DeleteCommentDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { RemoveButton, ReportButton } from "../moderation/reason-buttons.tsx";
import { useModerates } from "../moderation/use-moderates.ts";
import { Icon } from "../ui/icon.tsx";
import { Prompt } from "../ui/prompt.tsx";
import { Prose } from "../ui/prose.tsx";
import { Time } from "../ui/time.tsx";
import { Avatar, UserLink } from "../ui/user-link.tsx";
import { EditComment, NewComment } from "./comment-forms.tsx";
import { eraseComment } from "./thread-cache.ts";

/** Past this depth replies stop moving right, and the link to their parent shows the way. */
const DEEPEST_INDENT = 4;

export type CommentMode = "reading" | "replying" | "editing";

interface Props {
  articleId: string;
  comment: CommentFragment;
  /** The address points at it. */
  linked: boolean;
  takesReplies: boolean;
  mode: CommentMode;
  onMode(mode: CommentMode): void;
  onReplied(reply: CommentFragment): Promise<void>;
}

/** A form that is open stays as it is when its comment is deleted. */
export function CommentItem({ articleId, comment, linked, takesReplies, mode, onMode, onReplied }: Props): ReactNode {
  const read = (): void => onMode("reading");
  const { id, depth, deleted } = comment;

  // A form takes the focus with it when it closes, so that goes back to the button that opened it.
  const opener = useRef<HTMLElement>(null);
  useEffect(() => {
    if (mode === "reading" && document.activeElement === document.body) opener.current?.focus({ preventScroll: true });
  }, [mode]);
  const open = (form: CommentMode) => (event: MouseEvent<HTMLElement>) => {
    opener.current = event.currentTarget;
    onMode(form);
  };

  return (
    <li id={`comment-${id}`} className="comment" data-indent={Math.min(depth, DEEPEST_INDENT)} aria-current={linked}>
      {deleted ? <p className="muted">{t("comment.deleted")}</p> : <Byline articleId={articleId} comment={comment} />}
      {mode === "editing" ? (
        <EditComment articleId={articleId} id={id} onClose={read} />
      ) : (
        !deleted && <Prose html={comment.bodyHtml ?? ""} />
      )}
      {!deleted && (
        <div className="actions" hidden={mode !== "reading"}>
          <LikeButton target={comment} />
          {takesReplies && (
            <button className="text-button" onClick={open("replying")}>
              {t("comment.reply")}
            </button>
          )}
          <MemberActions articleId={articleId} comment={comment} onEdit={open("editing")} />
        </div>
      )}
      {mode === "replying" && (
        <NewComment articleId={articleId} parent={comment} onWritten={onReplied} onClose={read} />
      )}
    </li>
  );
}

function Byline({ articleId, comment }: Pick<Props, "articleId" | "comment">): ReactNode {
  const { id, author, parent, depth, createdAt, editedAt } = comment;
  return (
    <div className="byline">
      <Avatar name={author?.name} />
      <UserLink user={author} />
      {parent && depth > 1 && (
        <Link className="parent" href={paths.comment(articleId, parent.id)}>
          <Icon name="reply" label={t("comment.inReplyTo")} />
          <bdi className="truncate">{parent.author?.name ?? t("account.nobody")}</bdi>
        </Link>
      )}
      <Link href={paths.comment(articleId, id)}>
        <Time at={createdAt} />
      </Link>
      {editedAt && <span>{t("article.edited")}</span>}
    </div>
  );
}

function MemberActions(
  props: Pick<Props, "articleId" | "comment"> & { onEdit(event: MouseEvent<HTMLElement>): void },
): ReactNode {
  const { id, author } = props.comment;
  const { cache } = useApolloClient();
  const send = useSend();
  const own = useShell().me?.user.id === author?.id;
  const isMember = useHasRole("MEMBER");
  const moderates = useModerates(author);
  const erase = (): void => eraseComment(cache, props.articleId, id);

  if (!isMember) return null;
  if (!own) {
    return moderates ? <RemoveButton kind="COMMENT" id={id} onDone={erase} /> : <ReportButton kind="COMMENT" id={id} />;
  }
  return (
    <>
      <button className="text-button" onClick={props.onEdit}>
        {t("action.edit")}
      </button>
      <Prompt
        label={t("action.delete")}
        title={t("comment.delete")}
        text={t("form.final")}
        action={() => send(DeleteCommentDocument, { id }).then(erase)}
        danger
      />
    </>
  );
}
