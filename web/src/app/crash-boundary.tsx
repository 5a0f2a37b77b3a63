import { Component, type ReactNode } from "react";
import { useConnection, useOnReconnect } from "../api/connection.ts";
import { t } from "../i18n/index.ts";
import { Message } from "../ui/states.tsx";

/** Mostly catches a screen whose code could not be fetched: offline, or after an upgrade renamed the files. */
export class CrashBoundary extends Component<{ children: ReactNode }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    return this.state.crashed ? <Crashed /> : this.props.children;
  }
}

function Crashed(): ReactNode {
  // A browser does not fetch a module again once it has failed.
  const reload = (): void => location.reload();
  useOnReconnect(reload);
  const connected = useConnection() === "connected";
  return (
    <Message page title={t("state.failed")} text={t(connected ? "state.crashed" : "error.NETWORK")}>
      <button className="button" onClick={reload}>
        {t("action.reload")}
      </button>
    </Message>
  );
}
