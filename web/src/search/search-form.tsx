import { type ChangeEvent, type ReactNode, type SubmitEvent, useEffectEvent, useLayoutEffect, useRef } from "react";
import { navigate } from "wouter/use-browser-location";
import { paths } from "../app/paths.ts";
import { useShell } from "../app/shell.ts";
import type { SearchQueryVariables } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { checkLength, Field, SelectField } from "../ui/field.tsx";
import { ignoreComposingEnter } from "../ui/form.tsx";
import { useEdits } from "../ui/use-edits.ts";

export const SCOPES = ["TITLE_AND_BODY", "TITLE", "COMMENTS"] as const;
export const ORDERS = ["RELEVANCE", "NEWEST"] as const;

export type Search = Omit<SearchQueryVariables, "asked" | "after">;

/** Submitting only changes the address, which is where the screen reads the search from. */
export function SearchForm({ query, board, author, scope, order }: Search): ReactNode {
  const { site, boards } = useShell();
  const { bind, reset } = useEdits({ q: query, author: author ?? "" });
  const followAddress = useEffectEvent(() => reset());
  useLayoutEffect(() => followAddress(), [query, author]);

  // Someone who searched from the header goes on in this box, which takes the place of that one.
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!box.current!.value || history.state?.searching) box.current!.focus();
  }, []);

  const submitNow = (event: ChangeEvent<HTMLSelectElement>): void => event.target.form?.requestSubmit();

  function search(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    navigate(paths.search(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>));
  }

  return (
    <form className="search-form" role="search" onSubmit={search} onKeyDown={ignoreComposingEnter}>
      <div className="row">
        <input
          ref={box}
          type="search"
          aria-label={t("search.title")}
          placeholder={t("search.title")}
          {...bind("q")}
          onInput={(event) => checkLength(event.currentTarget, site?.limits.searchQuery)}
        />
        <button className="button primary">{t("search.title")}</button>
      </div>
      <div className="search-filters">
        <SelectField
          name="board"
          label={t("board.board")}
          value={board ?? ""}
          onChange={submitNow}
          options={[["", t("search.everyBoard")], ...(boards ?? []).map(({ slug, name }) => [slug, name] as const)]}
        />
        <SelectField
          name="scope"
          label={t("search.scope")}
          value={scope}
          onChange={submitNow}
          options={SCOPES.map((option) => [option, t(`search.${option}`)])}
        />
        <SelectField
          name="order"
          label={t("search.order")}
          value={order}
          onChange={submitNow}
          options={ORDERS.map((option) => [option, t(`search.${option}`)])}
        />
        <Field label={t("article.author")} {...bind("author")} />
      </div>
    </form>
  );
}
