import { type ReactNode, useEffect, useState } from "react";
import { currentToken } from "../api/session.ts";
import { onStorage } from "../ui/stored.ts";
import { DraftStore, DraftStoreContext } from "./draft-store.ts";

export function DraftsProvider({ children }: { children: ReactNode }): ReactNode {
  const [store] = useState(() => new DraftStore());
  // The drafts of a deleted account must stay gone.
  useEffect(() => onStorage(() => currentToken() && store.restoreTaken()), [store]);
  return <DraftStoreContext value={store}>{children}</DraftStoreContext>;
}
