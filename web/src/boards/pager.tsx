import { Fragment, type ReactNode } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { t } from "../i18n/index.ts";
import { Icon } from "../ui/icon.tsx";

const NEARBY = 5;

interface Props {
  page: number;
  pageCount: number;
  pathOf(page: number): string;
}

export function Pager({ page, pageCount, pathOf }: Props): ReactNode {
  if (pageCount <= 1 && page === 1) return null;
  const start = Math.min(Math.max(1, page - Math.floor(NEARBY / 2)), pageCount - NEARBY + 1);
  const nearby = Array.from({ length: NEARBY }, (_, i) => start + i);
  const shown = [...new Set([1, ...nearby, pageCount])].filter((number) => number >= 1);
  const isSpare = (number: number): boolean => ![1, page, pageCount].includes(number);

  return (
    <nav className="pager" aria-label={t("board.pages")}>
      <div className={pageCount > NEARBY + 2 ? "pills many" : "pills"}>
        {page > 1 && (
          <Link href={pathOf(Math.min(page - 1, pageCount))} aria-label={t("board.previous")}>
            <Icon name="left" />
          </Link>
        )}
        {shown.map((number, i) => (
          <Fragment key={number}>
            {number > (shown[i - 1] ?? 0) + 1 && <span aria-hidden>…</span>}
            <Link
              href={pathOf(number)}
              aria-current={number === page && "page"}
              className={isSpare(number) ? "spare" : undefined}
            >
              {number}
            </Link>
          </Fragment>
        ))}
        {page < pageCount && (
          <Link href={pathOf(page + 1)} aria-label={t("board.next")}>
            <Icon name="right" />
          </Link>
        )}
      </div>
      <form className="row" action={(form) => navigate(pathOf(Number(form.get("page"))))}>
        <input
          type="number"
          name="page"
          min={1}
          max={pageCount}
          required
          aria-label={t("board.jumpTo")}
          placeholder={t("board.page")}
        />
        <button className="button">{t("board.jump")}</button>
      </form>
    </nav>
  );
}
