import { type ReactNode, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { oneOf, useQueryParams } from "../app/location.ts";
import { paths } from "../app/paths.ts";
import type { HotPeriod } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Icon } from "../ui/icon.tsx";
import { Tab } from "../ui/tab.tsx";
import { type Calendar, isPast, stepPeriod } from "./calendar.ts";
import { useMidnight } from "./use-midnight.ts";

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

/** Undefined for the present period, whose ranking is live whichever of its days was chosen. */
export function pastDate({ period, date }: HotChoice, today: string | undefined): string | undefined {
  return date && (!today || isPast(period, date, today)) ? date : undefined;
}

export function HotPeriods({ period, date, site }: HotChoice & { site: Calendar | null }): ReactNode {
  return (
    <div className="hot-periods">
      <nav className="pills" aria-label={t("hot.period")}>
        {PERIODS.map((option) => (
          <Tab key={option} href={pathOf({ period: option })} current={option === period} inPlace>
            {t(`period.${option}`)}
          </Tab>
        ))}
      </nav>
      {site && hasPast(period) && <DatePicker period={period} date={date} site={site} />}
    </div>
  );
}

function DatePicker({ period, date: chosen, site }: HotChoice & { site: Calendar }): ReactNode {
  useMidnight(site);
  const { today } = site;
  const date = chosen ?? today;

  function show(day: string): void {
    navigate(pathOf({ period, date: day < today ? day : undefined }), { replace: true, state: history.state });
  }

  function step(by: number): void {
    const day = stepPeriod(period, date, by);
    show(isPast(period, day, today) ? day : today);
  }

  return (
    <div className="date-picker">
      <button className="icon-button" aria-label={t("hot.earlier")} onClick={() => step(-1)}>
        <Icon name="left" />
      </button>
      <DateInput date={date} today={today} onPick={show} />
      <button
        className="icon-button"
        aria-label={t("hot.later")}
        disabled={!isPast(period, date, today)}
        onClick={() => step(1)}
      >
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
