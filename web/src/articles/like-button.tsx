import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { useSend } from "../api/use-send.ts";
import { currentAddress } from "../app/location.ts";
import { paths } from "../app/paths.ts";
import { useShell } from "../app/shell.ts";
import { LikeArticleDocument, LikeCommentDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Count } from "../ui/count.tsx";
import { Icon } from "../ui/icon.tsx";
import { toastFailure } from "../ui/toast.tsx";
import type { Likeable } from "./use-own-likes.ts";

/** Shows the result at once. Apollo Client takes it back if the server refuses. */
export function LikeButton({ target: { __typename, id, likeCount, viewerHasLiked } }: { target: Likeable }): ReactNode {
  const send = useSend();
  const { me } = useShell();

  function toggle(): void {
    if (!me) return navigate(paths.enter("sign-in", currentAddress()));
    const liked = !viewerHasLiked;
    const expected = { id, viewerHasLiked: liked, likeCount: likeCount === null ? null : likeCount + (liked ? 1 : -1) };
    const queue = `like ${id}`;
    const sent =
      __typename === "Article"
        ? send(
            LikeArticleDocument,
            { id, liked },
            { queue, optimisticResponse: { setArticleLike: { __typename, ...expected } } },
          )
        : send(
            LikeCommentDocument,
            { id, liked },
            { queue, optimisticResponse: { setCommentLike: { __typename, ...expected } } },
          );
    sent.catch(toastFailure);
  }

  const small = __typename === "Comment";
  return (
    <button className={small ? "text-button like" : "button like"} aria-pressed={!!viewerHasLiked} onClick={toggle}>
      <Icon name="heart" />
      <span className={small ? "visually-hidden" : undefined}>{t("action.like")} </span>
      {!(small && likeCount === 0) && <Count value={likeCount} />}
    </button>
  );
}
