import type { ReactNode } from "react";
import { formatCount } from "../i18n/format.ts";
import { t } from "../i18n/index.ts";
import { Icon } from "./icon.tsx";

const ICONS = { views: "eye", likes: "heart", comments: "comment" } as const;

/** A counter is null while its subgraph is unavailable, which is not the same as 0. */
export function Count({ value }: { value: number | null }): ReactNode {
  if (value !== null) return formatCount(value);
  return (
    <span role="img" aria-label={t("state.unknown")} title={t("state.unknown")}>
      –
    </span>
  );
}

export function Stat({ of, value }: { of: keyof typeof ICONS; value: number | null }): ReactNode {
  return (
    <span className={`stat ${of}`}>
      <Icon name={ICONS[of]} label={t(`article.${of}`)} />
      <Count value={value} />
    </span>
  );
}
