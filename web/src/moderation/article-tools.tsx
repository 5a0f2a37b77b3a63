import type { ReactNode } from "react";
import { useSend } from "../api/use-send.ts";
import { hasRole, useShell } from "../app/shell.ts";
import {
  type ArticleContentFragment,
  LockArticleDocument,
  MoveArticleDocument,
  PinArticleDocument,
} from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { SelectField } from "../ui/field.tsx";
import { Prompt } from "../ui/prompt.tsx";

export function ArticleTools({
  article: { id, pinned, locked, board },
}: {
  article: ArticleContentFragment;
}): ReactNode {
  const send = useSend();
  const { me, boards } = useShell();
  const others = boards?.filter((other) => other.id !== board.id && hasRole(me, other.postingRole)) ?? [];

  return (
    <>
      <ActionButton action={() => send(PinArticleDocument, { id, pinned: !pinned })}>
        {t(pinned ? "moderation.unpin" : "moderation.pin")}
      </ActionButton>
      <ActionButton action={() => send(LockArticleDocument, { id, locked: !locked })}>
        {t(locked ? "moderation.unlock" : "moderation.lock")}
      </ActionButton>
      {others.length > 0 && (
        <Prompt
          label={t("moderation.move")}
          title={t("moderation.moveTitle")}
          action={(value) => send(MoveArticleDocument, { id, board: value("board") })}
        >
          <SelectField name="board" label={t("board.board")} options={others.map(({ slug, name }) => [slug, name])} />
        </Prompt>
      )}
    </>
  );
}
