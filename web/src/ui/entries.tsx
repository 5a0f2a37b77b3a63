import type { ComponentProps, ReactNode } from "react";
import type { NextPageFragment } from "../generated/operations.ts";
import { describeFailure } from "../i18n/describe-failure.ts";
import { t } from "../i18n/index.ts";
import { LoadMore } from "./load-more.tsx";
import { Message } from "./states.tsx";

interface Props<Node> {
  query: ComponentProps<typeof LoadMore>["query"] & { error: unknown };
  connection: { nodes: Node[]; pageInfo: NextPageFragment } | null;
  empty: string;
  children(node: Node, index: number): ReactNode;
}

/** A connection as a list that grows a page at a time. */
export function Entries<Node>({ query, connection, empty, children }: Props<Node>): ReactNode {
  if (!connection) return <Message text={query.error ? describeFailure(query.error) : t("error.UNAVAILABLE")} />;
  if (connection.nodes.length === 0) return <Message text={empty} />;
  return (
    <>
      <ul className="entries">{connection.nodes.map(children)}</ul>
      <LoadMore query={query} pageInfo={connection.pageInfo} />
    </>
  );
}
