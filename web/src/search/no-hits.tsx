import type { ReactNode } from "react";
import { Link } from "wouter";
import { paths } from "../app/paths.ts";
import { t } from "../i18n/index.ts";
import { Message } from "../ui/states.tsx";
import type { Search } from "./search-form.tsx";

const pathOf = ({ query, ...filters }: Search): string => paths.search({ q: query, ...filters });

/** Names the filters that may be hiding the answer, and offers the search without each. */
export function NoHits(search: Search): ReactNode {
  const { query, author, scope } = search;
  return (
    <Message text={author ? t("search.noneBy", { query, author }) : t("search.none", { query })}>
      <div className="row wrap">
        {author && (
          <Link className="button" href={pathOf({ ...search, author: null })}>
            {t("search.anyAuthor")}
          </Link>
        )}
        {scope !== "COMMENTS" && (
          <Link className="button" href={pathOf({ ...search, scope: "COMMENTS" })}>
            {t("search.inComments")}
          </Link>
        )}
      </div>
    </Message>
  );
}

export function NoBoard(search: Search): ReactNode {
  return (
    <Message text={t("search.noBoard")}>
      <Link className="button" href={pathOf({ ...search, board: null })}>
        {t("search.anyBoard")}
      </Link>
    </Message>
  );
}
