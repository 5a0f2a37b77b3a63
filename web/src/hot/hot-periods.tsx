import { type ReactNode, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { oneOf, useQueryParams } from "../app/location.ts";
import { paths } from "../app/paths.ts";
import type { HotPeriod } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Icon } from "../ui/icon.tsx";
import { Tab } from "../ui/tab.tsx";

const PERIODS = ["TRENDING", "RISING", "DAY", "WEEK", "MONTH", "ALL_TIME"] as const;

interface HotChoice {
  period: HotPeriod;
  date?: string;
}

const hasPast = (period: HotPeriod): boolean => ["DAY", "WEEK", "MONTH"].includes(period);

const pathOf = ({ period, date }: HotChoice): string =>
  paths.home({ hot: period === "TRENDING" ? null : period.toLowerCase(), date });

/** The ranking that the address asks for. */
export function useHotChoice(): HotChoice {
  const params = useQueryParams();
  const period = oneOf(PERIODS, params.get("hot")?.toUpperCase() ?? null);
  const date = params.get("date") ?? "";
  return hasPast(period) && /^\d{4}-\d\d-\d\d$/.test(date) && Date.parse(date) >= 0 ? { period, date } : { period };
}

export function HotPeriods({ period, date, today }: HotChoice & { today: string | undefined }): ReactNode {
  return (
    <div className="hot-periods">
      <nav className="pills" aria-label={t("hot.period")}>
        {PERIODS.map((option) => (
          <Tab key={option} href={pathOf({ period: option })} current={option === period} inPlace>
            {t(`period.${option}`)}
          </Tab>
        ))}
      </nav>
      {today && hasPast(period) && <DatePicker period={period} date={date ?? today} today={today} />}
    </div>
  );
}

function DatePicker({ period, date, today }: Required<HotChoice> & { today: string }): ReactNode {
  function show(day: string): void {
    navigate(pathOf({ period, date: day < today ? day : undefined }), { replace: true, state: history.state });
  }

  function step(by: number): void {
    const day = new Date(date);
    if (period === "MONTH") day.setUTCMonth(day.getUTCMonth() + by, 1);
    else day.setUTCDate(day.getUTCDate() + by * (period === "WEEK" ? 7 : 1));
    show(day.toISOString().slice(0, 10));
  }

  return (
    <div className="date-picker">
      <button className="icon-button" aria-label={t("hot.earlier")} onClick={() => step(-1)}>
        <Icon name="left" />
      </button>
      <DateInput date={date} today={today} onPick={show} />
      <button className="icon-button" aria-label={t("hot.later")} disabled={date >= today} onClick={() => step(1)}>
        <Icon name="right" />
      </button>
    </div>
  );
}

/** A year that is being typed passes through 0002 and 0020, which must be neither fetched nor corrected. */
function DateInput({ date, today, onPick }: { date: string; today: string; onPick(day: string): void }): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      type="date"
      aria-label={t("hot.date")}
      min="1970-01-01"
      max={today}
      required
      value={typed ?? date}
      onBlur={() => setTyped(null)}
      onChange={({ target }) => {
        setTyped(target.validity.valid ? null : target.value);
        if (target.validity.valid) onPick(target.value);
      }}
    />
  );
}
