import "./moderation.css";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { useHasRole } from "../app/shell.ts";
import { t } from "../i18n/index.ts";
import { Tab } from "../ui/tab.tsx";

export function ModerationPanel({ children }: { children: ReactNode }): ReactNode {
  const [path] = useLocation();
  const sections = {
    "/moderation": t("moderation.reports"),
    "/moderation/resolved": t("moderation.resolved"),
    "/moderation/removed": t("moderation.removedContent"),
    "/moderation/members": t("moderation.members"),
    "/moderation/log": t("moderation.log"),
    ...(useHasRole("ADMIN") && { "/moderation/boards": t("board.boards") }),
  };
  return (
    <div className="panel reading-width moderation">
      <h1>{t("moderation.title")}</h1>
      <nav className="tabs" aria-label={t("moderation.title")}>
        {Object.entries(sections).map(([href, name]) => (
          <Tab key={href} href={href} current={href === path}>
            {name}
          </Tab>
        ))}
      </nav>
      {children}
    </div>
  );
}
