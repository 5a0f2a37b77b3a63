import "./hot.css";
import { useQuery, useSubscription } from "@apollo/client/react";
import { type ReactNode, useState } from "react";
import { useConnection, useOnReconnect } from "../api/connection.ts";
import { LiveRows } from "../articles/live-rows.tsx";
import { HotDocument, type HotPeriod, LiveHotDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Message, Skeleton } from "../ui/states.tsx";
import { HotList } from "./hot-list.tsx";

interface Props {
  title: string;
  board?: string;
  period?: HotPeriod;
  /** A past ranking, which is not live. */
  date?: string;
  children?: ReactNode;
}

/** Starts from the ranking that the screen's query left in the cache, and keeps that up to date. */
export function HotPanel({ title, board, period = "TRENDING", date, children }: Props): ReactNode {
  const variables = { board, period, date };
  const { data, loading, refetch } = useQuery(HotDocument, { variables });
  const retry = (): Promise<unknown> => refetch().catch(() => {});
  // A live ranking is sent again by its subscription.
  useOnReconnect(() => void (date && retry()));
  useSubscription(LiveHotDocument, {
    variables: { board, period },
    skip: date !== undefined,
    errorPolicy: "all",
    ignoreResults: true,
    onData({ client, data: { data: pushed } }) {
      if (pushed?.hotArticles) client.writeQuery({ query: HotDocument, variables, data: pushed });
    },
  });
  const [held, setHeld] = useState(false);
  const live = useConnection() === "connected" && !date;
  const rows = data?.hotArticles;

  return (
    <section className="panel hot" aria-label={title}>
      <div className="panel-head">
        <h2>{title}</h2>
        {live && rows && <span className={held ? "live held" : "live"}>{t(held ? "hot.held" : "hot.live")}</span>}
      </div>
      {children}
      {rows?.length ? (
        <HotList key={`${period} ${date}`} rows={rows} held={held} onHold={setHeld} />
      ) : loading ? (
        <Skeleton />
      ) : (
        <Message text={t(rows ? "hot.empty" : "hot.unavailable")}>
          {!rows && (
            <ActionButton className="button" action={retry}>
              {t("action.retry")}
            </ActionButton>
          )}
        </Message>
      )}
      {date && rows && <LiveRows ids={rows.flatMap(({ article }) => article?.id ?? [])} />}
    </section>
  );
}
