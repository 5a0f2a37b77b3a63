import type { ReactNode } from "react";
import { Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { AuditLogDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Entries } from "../ui/entries.tsx";
import { Time } from "../ui/time.tsx";
import { UserLink } from "../ui/user-link.tsx";
import { ModerationPanel } from "./moderation-panel.tsx";
import { TargetLink } from "./target.tsx";

export default function AuditLogScreen(): ReactNode {
  const query = useScreen(AuditLogDocument, {}, { list: ({ auditLog }) => auditLog });
  return (
    <Screen query={query} subject="auditLog" title={t("moderation.log")} requires="MODERATOR">
      {(log) => (
        <ModerationPanel>
          <Entries query={query} connection={log} empty={t("moderation.nothingLogged")}>
            {({ id, action, actor, target, reason, createdAt }) => (
              <li key={id}>
                <p className="row">
                  <span className="badge">{t(`audit.${action}`)}</span>
                  {target ? <TargetLink target={target} /> : <span className="muted">{t("moderation.gone")}</span>}
                </p>
                <p className="byline">
                  <UserLink user={actor} />
                  <Time at={createdAt} full />
                  {reason && <span>{reason}</span>}
                </p>
              </li>
            )}
          </Entries>
        </ModerationPanel>
      )}
    </Screen>
  );
}
