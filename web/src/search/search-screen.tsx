import "./search.css";
import type { ReactNode } from "react";
import { oneOf, useQueryParams } from "../app/location.ts";
import { Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { LiveRows } from "../articles/live-rows.tsx";
import { SearchDocument } from "../generated/operations.ts";
import { describeFailure } from "../i18n/describe-failure.ts";
import { t } from "../i18n/index.ts";
import { LoadMore } from "../ui/load-more.tsx";
import { Message, Skeleton } from "../ui/states.tsx";
import { NoBoard, NoHits } from "./no-hits.tsx";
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
  const query = useScreen(SearchDocument, { ...wanted, asked }, { list: ({ search }) => search });
  const hits = query.data?.search?.nodes ?? [];

  return (
    <div className="panel reading-width">
      <h1 className="visually-hidden">{t("search.title")}</h1>
      <SearchForm {...wanted} />
      <Screen query={query} subject="site" title={wanted.query || t("search.title")}>
        {(_, { search }) => {
          if (!asked) return <Message text={t("search.hint")} />;
          if (search && !search.pageInfo.hasNextPage && !search.nodes.some(({ article }) => article))
            return <NoHits {...wanted} />;
          if (!search && query.loading) return <Skeleton />;
          if (!search) return query.error ? <Message text={describeFailure(query.error)} /> : <NoBoard {...wanted} />;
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
      <LiveRows ids={hits.flatMap(({ article }) => article?.id ?? [])} />
    </div>
  );
}
