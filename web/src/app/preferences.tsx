import { type ReactNode, useLayoutEffect } from "react";
import { language, LANGUAGES, t } from "../i18n/index.ts";
import { useStored, writeStored } from "../ui/stored.ts";

const THEMES = ["system", "light", "dark"] as const;

/** Both follow the browser until the reader chooses otherwise. */
export function Preferences(): ReactNode {
  const theme = useStored("theme") ?? "system";
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  function chooseLanguage(chosen: string): void {
    writeStored("language", chosen);
    location.reload();
  }

  return (
    <div className="row">
      <select aria-label={t("nav.language")} value={language} onChange={(event) => chooseLanguage(event.target.value)}>
        {Object.entries(LANGUAGES).map(([code, name]) => (
          <option key={code} value={code} lang={code}>
            {name}
          </option>
        ))}
      </select>
      <select aria-label={t("nav.theme")} value={theme} onChange={(event) => writeStored("theme", event.target.value)}>
        {THEMES.map((name) => (
          <option key={name} value={name}>
            {t(`theme.${name}`)}
          </option>
        ))}
      </select>
    </div>
  );
}
