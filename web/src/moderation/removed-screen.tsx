import type { ReactNode } from "react";
import { Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { RemovedDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Entries } from "../ui/entries.tsx";
import { ModerationPanel } from "./moderation-panel.tsx";
import { RemoveTarget, Target } from "./target.tsx";

export default function RemovedScreen(): ReactNode {
  const query = useScreen(RemovedDocument, {}, { list: ({ removedContent }) => removedContent });
  return (
    <Screen query={query} subject="removedContent" title={t("moderation.removedContent")} requires="MODERATOR">
      {(removed) => (
        <ModerationPanel>
          <Entries query={query} connection={removed} empty={t("moderation.nothingRemoved")}>
            {(target) => (
              <li key={target.targetId}>
                <Target target={target} />
                <div className="form-actions">
                  <RemoveTarget target={target} onDone={() => query.reload()} />
                </div>
              </li>
            )}
          </Entries>
        </ModerationPanel>
      )}
    </Screen>
  );
}
