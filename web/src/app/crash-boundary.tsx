import { Component, type ReactNode } from "react";
import { t } from "../i18n/index.ts";
import { Message } from "../ui/states.tsx";

/** Mostly catches a screen whose code could not be fetched: offline, or after an upgrade renamed the files. */
export class CrashBoundary extends Component<{ children: ReactNode }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    return (
      <Message page title={t("state.failed")} text={t(navigator.onLine ? "state.crashed" : "error.NETWORK")}>
        <button className="button" onClick={() => location.reload()}>
          {t("action.reload")}
        </button>
      </Message>
    );
  }
}
