import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { t } from "../i18n/index.ts";
import { NotificationBell } from "../notifications/notification-bell.tsx";
import { ignoreComposingEnter } from "../ui/form.tsx";
import { Icon } from "../ui/icon.tsx";
import { Tab } from "../ui/tab.tsx";
import { useEnterPath } from "./location.ts";
import logo from "./logo.svg";
import { paths } from "./paths.ts";
import { useShell, useSiteName } from "./shell.ts";
import { ViewerMenu } from "./viewer-menu.tsx";

export function Header(): ReactNode {
  const { site, boards, me } = useShell();
  const enterPath = useEnterPath();
  const siteName = useSiteName();
  const [path, navigate] = useLocation();
  return (
    <header className="site-header">
      <div className="masthead page-width">
        <Link className="brand" href="/" aria-label={siteName ?? t("nav.home")}>
          <img src={logo} alt="" width={26} height={26} />
          <span className="truncate">{siteName}</span>
        </Link>
        {path !== "/search" && (
          <form
            className="quick-search"
            role="search"
            action={(form) => navigate(paths.search({ q: String(form.get("q")) }), { state: { searching: true } })}
            onKeyDown={ignoreComposingEnter}
          >
            <Icon name="search" />
            <input type="search" name="q" aria-label={t("search.title")} placeholder={t("search.title")} />
          </form>
        )}
        <Link className="icon-button search-link" href="/search" aria-label={t("search.title")}>
          <Icon name="search" />
        </Link>
        {me && <NotificationBell unread={me.unreadNotificationCount} />}
        {me && <ViewerMenu name={me.user.name} />}
        {me === null && (
          <Link className="button quiet" href={enterPath("sign-in")}>
            {t("account.signIn")}
          </Link>
        )}
        {me === null && site?.passwordSignUp && (
          <Link className="button" href={enterPath("sign-up")}>
            {t("account.signUp")}
          </Link>
        )}
      </div>
      <nav className="tabs page-width" aria-label={t("board.boards")}>
        <Tab href="/" current={path === "/"}>
          {t("nav.home")}
        </Tab>
        {boards?.map(({ slug, name }) => (
          <Tab key={slug} href={paths.board(slug)} current={`${path}/`.startsWith(`/boards/${slug}/`)}>
            {name}
          </Tab>
        ))}
      </nav>
    </header>
  );
}
