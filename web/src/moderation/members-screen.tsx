import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { useQueryParams } from "../app/location.ts";
import { paths } from "../app/paths.ts";
import { Screen } from "../app/screen.tsx";
import { useScreen } from "../app/use-screen.ts";
import { MembersDocument } from "../generated/operations.ts";
import { t } from "../i18n/index.ts";
import { Entries } from "../ui/entries.tsx";
import { ignoreComposingEnter } from "../ui/form.tsx";
import { UserLink } from "../ui/user-link.tsx";
import { MemberFacts, MemberTools } from "./member-tools.tsx";
import { ModerationPanel } from "./moderation-panel.tsx";

export default function MembersScreen(): ReactNode {
  const params = useQueryParams();
  const namePrefix = params.get("name") ?? undefined;
  const banned = params.has("banned") || undefined;
  const query = useScreen(MembersDocument, { namePrefix, banned }, { list: ({ users }) => users });
  // The filter stays on show, and keeps the focus, while its result loads.
  const data = query.data ?? (query.loading ? query.previousData : undefined);
  const filter = (form: FormData): void => navigate(paths.members(Object.fromEntries(form) as Record<string, string>));

  return (
    <Screen query={{ ...query, data }} subject="me" title={t("moderation.members")} requires="MODERATOR">
      {(_, { users }) => (
        <ModerationPanel>
          <form className="member-filter" action={filter} onKeyDown={ignoreComposingEnter}>
            <input
              type="search"
              name="name"
              aria-label={t("moderation.nameStarts")}
              placeholder={t("moderation.nameStarts")}
              defaultValue={namePrefix}
            />
            <label className="row">
              <input type="checkbox" name="banned" defaultChecked={banned} />
              {t("moderation.bannedOnly")}
            </label>
            <button className="button">{t("search.title")}</button>
          </form>
          <Entries query={query} connection={users} empty={t("moderation.noMembers")}>
            {(user) => (
              <li key={user.id} className="spread">
                <div>
                  <UserLink user={user} />
                  <MemberFacts user={user} />
                </div>
                <MemberTools user={user} />
              </li>
            )}
          </Entries>
        </ModerationPanel>
      )}
    </Screen>
  );
}
