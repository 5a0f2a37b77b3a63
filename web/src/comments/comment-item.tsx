import { useApolloClient } from "@apollo/client/react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { useSend } from "../api/use-send.ts";
import { paths } from "../app/paths.ts";
import { useHasRole, useShell } from "../app/shell.ts";
import { LikeButton } from "../articles/like-button.tsx";
import { type CommentFragment, DeleteCommentDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { RemoveButton, ReportButton } from "../moderation/reason-buttons.tsx";
import { Icon } from "../ui/icon.tsx";
import { Prompt } from "../ui/prompt.tsx";
import { Prose } from "../ui/prose.tsx";
import { Time } from "../ui/time.tsx";
import { Avatar, UserLink } from "../ui/user-link.tsx";
import { EditComment, NewComment } from "./comment-forms.tsx";
import { eraseComment } from "./thread-cache.ts";

/** Past this depth replies stop moving right, and the link to their parent shows the way. */
const DEEPEST_INDENT = 4;

interface Props {
  articleId: string;
  comment: CommentFragment;
  /** The address points at it. */
  linked: boolean;
  locked: boolean;
  onReplied(reply: CommentFragment): Promise<void>;
}

export function CommentItem({ articleId, comment, linked, locked, onReplied }: Props): ReactNode {
  const { me } = useShell();
  const [mode, setMode] = useState<"reading" | "replying" | "editing">("reading");
  const read = (): void => setMode("reading");
  const { id, author, parent, depth, deleted } = comment;

  return (
    <li id={`comment-${id}`} className="comment" data-indent={Math.min(depth, DEEPEST_INDENT)} aria-current={linked}>
      {deleted ? (
        <p className="muted">{t("comment.deleted")}</p>
      ) : (
        <>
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
              <Time at={comment.createdAt} />
            </Link>
            {comment.editedAt && <span>{t("article.edited")}</span>}
          </div>
          {mode === "editing" ? <EditComment id={id} onClose={read} /> : <Prose html={comment.bodyHtml ?? ""} />}
          <div className="actions" hidden={mode !== "reading"}>
            <LikeButton target={comment} />
            {me && !locked && (
              <button className="text-button" onClick={() => setMode("replying")}>
                {t("comment.reply")}
              </button>
            )}
            {me && <MemberActions articleId={articleId} comment={comment} onEdit={() => setMode("editing")} />}
          </div>
          {mode === "replying" && (
            <NewComment
              articleId={articleId}
              parentId={id}
              onWritten={(reply) => onReplied(reply).then(read)}
              onCancel={read}
            />
          )}
        </>
      )}
    </li>
  );
}

function MemberActions(props: Pick<Props, "articleId" | "comment"> & { onEdit(): void }): ReactNode {
  const { id, author } = props.comment;
  const { cache } = useApolloClient();
  const send = useSend();
  const own = useShell().me?.user.id === author?.id;
  const moderates = useHasRole("MODERATOR");
  const erase = (): void => eraseComment(cache, props.articleId, id);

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
