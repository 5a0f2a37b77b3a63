import type { ReactNode } from "react";
import { Link } from "wouter";
import { useSend } from "../api/use-send.ts";
import { paths } from "../app/paths.ts";
import { Screen } from "../app/screen.tsx";
import { useShell } from "../app/shell.ts";
import { useScreen } from "../app/use-screen.ts";
import {
  type BoardFragment,
  CreateBoardDocument,
  DeleteBoardDocument,
  ManageBoardsDocument,
  type ManageBoardsQuery,
  UpdateBoardDocument,
} from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { roleOptions } from "../moderation/member-tools.tsx";
import { ModerationPanel } from "../moderation/moderation-panel.tsx";
import { ActionButton } from "../ui/action-button.tsx";
import { Field, SelectField } from "../ui/field.tsx";
import type { Values } from "../ui/form.tsx";
import { Icon } from "../ui/icon.tsx";
import { Prompt } from "../ui/prompt.tsx";
import { useEdits } from "../ui/use-edits.ts";

type ManagedBoard = NonNullable<ManageBoardsQuery["boards"]>[number];

export default function ManageBoardsScreen(): ReactNode {
  const query = useScreen(ManageBoardsDocument, {});
  const send = useSend();

  async function create(value: Values): Promise<void> {
    await send(CreateBoardDocument, {
      slug: value("slug"),
      name: value("name"),
      description: value("description") || null,
    });
    await query.reload();
  }

  async function moveUp(boards: BoardFragment[], index: number): Promise<void> {
    const order = boards.with(index - 1, boards[index]!).with(index, boards[index - 1]!);
    for (const [position, board] of order.entries()) {
      if (board.position !== position) await send(UpdateBoardDocument, { slug: board.slug, position });
    }
    await query.reload();
  }

  return (
    <Screen query={query} subject="boards" title={t("board.boards")} requires="ADMIN">
      {(boards, { site }) => (
        <ModerationPanel>
          <ul className="entries">
            {boards.map((board, index) => (
              <li key={board.id} className="spread">
                <div>
                  <Link className="entry-title" href={paths.board(board.slug)}>
                    {board.name}
                  </Link>
                  <p className="byline">
                    <span>/{board.slug}</span>
                    <span>{t("board.articles", { count: board.articleCount })}</span>
                    {board.postingRole !== "MEMBER" && <span className="badge">{t(`role.${board.postingRole}`)}</span>}
                  </p>
                </div>
                <div className="actions">
                  {index > 0 && (
                    <ActionButton action={() => moveUp(boards, index)}>
                      <Icon name="up" label={t("board.moveUp")} />
                    </ActionButton>
                  )}
                  <BoardTools board={board} reload={query.reload} />
                </div>
              </li>
            ))}
          </ul>
          <div className="panel-foot">
            <Prompt
              className="button"
              label={t("board.new")}
              title={t("board.new")}
              confirm={t("action.create")}
              action={create}
            >
              <NameFields />
              <Field
                name="slug"
                label={t("board.slug")}
                hint={t("board.slugHint")}
                limit={site?.limits.boardSlug}
                autoCapitalize="off"
                required
              />
            </Prompt>
          </div>
        </ModerationPanel>
      )}
    </Screen>
  );
}

function BoardTools({ board, reload }: { board: ManagedBoard; reload(): Promise<void> }): ReactNode {
  const send = useSend();
  const { slug, name, postingRole } = board;
  const articleCount = board.articleCount + (board.removedArticleCount ?? 0);
  const { bind, changes, reset } = useEdits({ name, description: board.description ?? "", postingRole });
  const update = (): Promise<unknown> =>
    send(UpdateBoardDocument, { slug, ...changes, ...(changes.description === "" && { description: null }) });
  // After a refusal too, so that the dialog shows the count as it now is.
  const erase = (): Promise<unknown> =>
    send(DeleteBoardDocument, { slug, expectedArticleCount: articleCount }).finally(() => reload());

  return (
    <>
      <Prompt
        label={t("action.edit")}
        title={t("board.edit")}
        confirm={t("action.save")}
        action={update}
        onClose={reset}
      >
        <NameFields bind={bind} />
        <SelectField label={t("board.postingRole")} {...bind("postingRole")} options={roleOptions()} />
      </Prompt>
      <Prompt
        label={t("action.delete")}
        title={t("board.delete", { name })}
        text={t("board.deleteText", { count: articleCount })}
        action={erase}
        danger
      >
        <Field label={t("board.typeSlug", { slug })} pattern={slug} autoCapitalize="off" required />
      </Prompt>
    </>
  );
}

function NameFields({ bind = (name) => ({ name }) }: { bind?(name: "name" | "description"): object }): ReactNode {
  const limits = useShell().site?.limits;
  return (
    <>
      <Field label={t("board.name")} limit={limits?.boardName} required {...bind("name")} />
      <Field label={t("board.description")} limit={limits?.boardDescription} {...bind("description")} />
    </>
  );
}
