import { lazy, type ReactNode, Suspense } from "react";
import { Route, Switch, useLocation } from "wouter";
import { ArticleScreen } from "../articles/article-screen.tsx";
import { BoardScreen } from "../boards/board-screen.tsx";
import { ShellDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Skeleton } from "../ui/states.tsx";
import { CrashBoundary } from "./crash-boundary.tsx";
import { HomeScreen } from "./home-screen.tsx";
import { lastSegment } from "./location.ts";
import { NotFound, Screen } from "./screen.tsx";
import { useScreen } from "./use-screen.ts";

// Most visits only read, so every other screen is fetched when it is first opened.
const Write = lazy(() => import("../editor/write-screen.tsx"));
const Edit = lazy(() => import("../editor/edit-screen.tsx"));
const Search = lazy(() => import("../search/search-screen.tsx"));
const Enter = lazy(() => import("../account/enter-screen.tsx"));
const Profile = lazy(() => import("../account/profile-screen.tsx"));
const Liked = lazy(() => import("../account/liked-screen.tsx"));
const Settings = lazy(() => import("../account/settings-screen.tsx"));
const Notifications = lazy(() => import("../notifications/notifications-screen.tsx"));
const Reports = lazy(() => import("../moderation/reports-screen.tsx"));
const Removed = lazy(() => import("../moderation/removed-screen.tsx"));
const Members = lazy(() => import("../moderation/members-screen.tsx"));
const AuditLog = lazy(() => import("../moderation/audit-log-screen.tsx"));
const ManageBoards = lazy(() => import("../boards/manage-boards-screen.tsx"));

/** The server answers 404 for any path that it does not know: a new one also goes in cli/src/web/pages.ts. */
export function Routes(): ReactNode {
  const [path] = useLocation();
  return (
    <CrashBoundary key={path}>
      <Suspense fallback={<Skeleton />}>
        <Switch>
          <Route path="/" component={HomeScreen} />
          <Route path="/boards/:slug">{({ slug }) => <BoardScreen slug={slug} />}</Route>
          <Route path="/boards/:slug/write">{({ slug }) => <Write slug={slug} />}</Route>
          <Route path="/articles/:id">{({ id }) => <ArticleScreen id={id} />}</Route>
          <Route path="/articles/:id/edit">{({ id }) => <Edit id={id} />}</Route>
          <Route path="/users/:name">{() => <Profile name={lastSegment()} />}</Route>
          <Route path="/search" component={Search} />
          <Route path="/sign-in">{() => <Enter way="signIn" />}</Route>
          <Route path="/sign-up">{() => <Enter way="signUp" />}</Route>
          <Route path="/claim">{() => <Enter way="claim" />}</Route>
          <Route path="/liked" component={Liked} />
          <Route path="/settings" component={Settings} />
          <Route path="/notifications" component={Notifications} />
          <Route path="/moderation">{() => <Reports resolved={false} />}</Route>
          <Route path="/moderation/resolved">{() => <Reports resolved />}</Route>
          <Route path="/moderation/removed" component={Removed} />
          <Route path="/moderation/members" component={Members} />
          <Route path="/moderation/log" component={AuditLog} />
          <Route path="/moderation/boards" component={ManageBoards} />
          <Route component={UnknownScreen} />
        </Switch>
      </Suspense>
    </CrashBoundary>
  );
}

function UnknownScreen(): ReactNode {
  return (
    <Screen query={useScreen(ShellDocument, {})} subject="site" title={t("state.notFound")}>
      {() => <NotFound />}
    </Screen>
  );
}
