import type { ReactNode } from "react";
import type { NextPageFragment } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { ActionButton } from "./action-button.tsx";

interface Props {
  query: { loadMore(variables: { after: string | null }): Promise<void> };
  pageInfo: NextPageFragment | undefined;
}

export function LoadMore({ query, pageInfo }: Props): ReactNode {
  if (!pageInfo?.hasNextPage) return null;
  return (
    <ActionButton className="load-more" action={() => query.loadMore({ after: pageInfo.endCursor })}>
      {t("action.more")}
    </ActionButton>
  );
}
