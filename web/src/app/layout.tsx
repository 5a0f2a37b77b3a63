import "./layout.css";
import type { ReactNode } from "react";
import { useConnection } from "../api/connection.ts";
import { describeBan } from "../i18n/format.ts";
import { t } from "../i18n/index.ts";
import { Toast } from "../ui/toast.tsx";
import { Header } from "./header.tsx";
import { Preferences } from "./preferences.tsx";
import { useShell, useSiteName } from "./shell.ts";

export function Layout({ children }: { children: ReactNode }): ReactNode {
  const { me } = useShell();
  const siteName = useSiteName();
  const connection = useConnection();
  return (
    <>
      <button className="button skip-link" onClick={() => document.querySelector("main")?.focus()}>
        {t("nav.skip")}
      </button>
      <Header />
      <main className="page-width" tabIndex={-1}>
        {me?.user.ban && <p className="notice danger">{describeBan(me.user.ban)}</p>}
        {children}
      </main>
      <footer className="site-footer page-width">
        <span>{siteName}</span>
        <Preferences />
      </footer>
      <div className="toasts" role="status">
        {connection !== "connected" && <p className={`toast ${connection}`}>{t(`state.${connection}`)}</p>}
        <Toast />
      </div>
    </>
  );
}
