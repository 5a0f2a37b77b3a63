import { type ReactNode, useState } from "react";
import { ArticleList } from "../articles/article-list.tsx";
import { BoardDirectory } from "../boards/board-directory.tsx";
import { HomeDocument } from "../generated/operations.ts";
import { HotPanel } from "../hot/hot-panel.tsx";
import { HotPeriods, pastDate, useHotChoice } from "../hot/hot-periods.tsx";
import { t } from "../i18n/index.ts";
import { LoadMore } from "../ui/load-more.tsx";
import { Message } from "../ui/states.tsx";
import { Screen } from "./screen.tsx";
import { useScreen } from "./use-screen.ts";

export function HomeScreen(): ReactNode {
  const choice = useHotChoice();
  // The screen's query brings the first ranking. The panel fetches any other, and leaves the rest of the page alone.
  const [firstChoice] = useState(choice);
  const query = useScreen(HomeDocument, firstChoice, { list: ({ articles }) => articles });

  return (
    <Screen query={query} subject="boards" title={undefined}>
      {(boards, { site, articles }) => (
        <div className="columns">
          <h1 className="visually-hidden">{site?.name ?? t("nav.home")}</h1>
          <div className="stack">
            <HotPanel title={t("hot.title")} period={choice.period} date={pastDate(choice, site?.today)}>
              <HotPeriods {...choice} site={site} />
            </HotPanel>
            <section className="panel">
              <h2 className="panel-head">{t("article.latest")}</h2>
              {articles ? (
                <ArticleList articles={articles.nodes} showBoard />
              ) : (
                <Message text={t("error.UNAVAILABLE")} />
              )}
              <LoadMore query={query} pageInfo={articles?.pageInfo} />
            </section>
          </div>
          <aside>
            <BoardDirectory boards={boards} />
          </aside>
        </div>
      )}
    </Screen>
  );
}
