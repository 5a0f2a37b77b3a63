import "./search.css";
import type { ReactNode } from "react";
import { oneOf, useQueryParams } from "../app/location.ts";
import { Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { SearchDocument } from "../generated/operations.ts";
import { describeFailure } from "../i18n/describe-failure.ts";
import { t } from "../i18n/index.ts";
import { LoadMore } from "../ui/load-more.tsx";
import { Message, Skeleton } from "../ui/states.tsx";
import { ORDERS, SCOPES, SearchForm } from "./search-form.tsx";
import { SearchHit } from "./search-hit.tsx";

export default function SearchScreen(): ReactNode {
  const params = useQueryParams();
  const wanted = {
    query: params.get("q")?.trim() ?? "",
    board: params.get("board"),
    author: params.get("author"),
    scope: oneOf(SCOPES, params.get("scope")),
    order: oneOf(ORDERS, params.get("order")),
  };
  const asked = wanted.query !== "";
  const query = useScreen(SearchDocument, { ...wanted, asked });

  return (
    <div className="panel reading-width">
      <h1 className="visually-hidden">{t("search.title")}</h1>
      <SearchForm {...wanted} />
      <Screen query={query} subject="site" title={wanted.query || t("search.title")}>
        {(_, { search }) => {
          if (!asked) return <Message text={t("search.hint")} />;
          if (!search) return query.loading ? <Skeleton /> : <Message text={describeFailure(query.error)} />;
          if (search.nodes.length === 0) return <Message text={t("search.none", { query: wanted.query })} />;
          return (
            <>
              {search.approximate && <p className="notice">{t("search.approximate")}</p>}
              <ul className="entries">
                {search.nodes.map((hit, index) => (
                  <SearchHit key={index} hit={hit} />
                ))}
              </ul>
              <LoadMore query={query} pageInfo={search.pageInfo} />
            </>
          );
        }}
      </Screen>
    </div>
  );
}
