import type { ReactNode } from "react";
import { useSend } from "../api/use-send.ts";
import { Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { ReportsDocument, ResolveReportDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { ActionButton } from "../ui/action-button.tsx";
import { Entries } from "../ui/entries.tsx";
import { Time } from "../ui/time.tsx";
import { UserLink } from "../ui/user-link.tsx";
import { ModerationPanel } from "./moderation-panel.tsx";
import { RemoveTarget, Target } from "./target.tsx";

export default function ReportsScreen({ resolved }: { resolved: boolean }): ReactNode {
  const query = useScreen(ReportsDocument, { resolved }, { list: ({ reports }) => reports });
  const send = useSend();
  const reload = (): Promise<void> => query.reload();

  return (
    <Screen query={query} subject="reports" title={t("moderation.reports")} requires="MODERATOR">
      {(reports) => (
        <ModerationPanel>
          <Entries query={query} connection={reports} empty={t("moderation.noReports")}>
            {({ id, reason, reporter, createdAt, target }) => (
              <li key={id}>
                <p className="entry-title">{reason}</p>
                <p className="byline">
                  <UserLink user={reporter} />
                  <Time at={createdAt} />
                </p>
                <Target target={target} />
                <div className="form-actions">
                  {!resolved && (
                    <ActionButton
                      className="button quiet"
                      action={() => send(ResolveReportDocument, { id }).then(reload)}
                    >
                      {t("moderation.dismiss")}
                    </ActionButton>
                  )}
                  <RemoveTarget target={target} onDone={reload} />
                </div>
              </li>
            )}
          </Entries>
        </ModerationPanel>
      )}
    </Screen>
  );
}
