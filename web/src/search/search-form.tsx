import type { ChangeEvent, ReactNode, SubmitEvent } from "react";
import { navigate } from "wouter/use-browser-location";
import { paths } from "../app/paths.ts";
import { useShell } from "../app/shell.ts";
import type { SearchQueryVariables } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { checkLength, Field, SelectField } from "../ui/field.tsx";
import { ignoreComposingEnter } from "../ui/form.tsx";

export const SCOPES = ["TITLE_AND_BODY", "TITLE", "COMMENTS"] as const;
export const ORDERS = ["RELEVANCE", "NEWEST"] as const;

/** Submitting only changes the address, which is where the screen reads the search from. */
export function SearchForm({ query, board, author, scope, order }: Omit<SearchQueryVariables, "asked">): ReactNode {
  const { site, boards } = useShell();
  const submitNow = (event: ChangeEvent<HTMLSelectElement>): void => event.target.form?.requestSubmit();

  function search(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    navigate(paths.search(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>));
  }

  return (
    <form className="search-form" role="search" onSubmit={search} onKeyDown={ignoreComposingEnter}>
      <div className="row">
        <input
          key={query}
          type="search"
          name="q"
          aria-label={t("search.title")}
          placeholder={t("search.title")}
          defaultValue={query}
          autoFocus={!query}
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
        <Field key={author} name="author" label={t("article.author")} defaultValue={author ?? ""} />
      </div>
    </form>
  );
}
