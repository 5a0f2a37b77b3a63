import type { Authenticate, Role, UserId } from "@hotboard/core";
import type { Transaction } from "@hotboard/prisma";
import type { Domain, EraseUser } from "@hotboard/subgraph-kit";
import { resetPassword } from "./actions/change-password.ts";
import { assignRole } from "./actions/set-role.ts";
import { addUser, type NewUser } from "./actions/sign-up.ts";
import { sweepExpired } from "./actions/sweep.ts";
import { createAuthenticate } from "./authenticate.ts";
import { type AccountDeps, createContext, createStores } from "./context.ts";
import { resolvers } from "./resolvers.ts";
import { fillSkeletons } from "./stores/names.ts";
import { insertSession, type NewSession } from "./stores/sessions.ts";

export type { AccountDeps, NewUser };
export { isLegibleName, nameOf } from "./names.ts";
export { isReservedName } from "./reserved-names.ts";
export { insertUsers } from "./stores/users.ts";
export { fillSkeletons };

/** Beside its graph, what the gateway and the command line need. None of these asks who is calling. */
export interface AccountDomain extends Domain<Transaction> {
  authenticate: Authenticate;
  addUser(user: NewUser): Promise<UserId>;
  openSession(userId: UserId): Promise<NewSession>;
  /** Ends all of the user's sessions. */
  resetPassword(name: string, password: string): Promise<void>;
  assignRole(name: string, role: Role): Promise<void>;
}

export function createAccountDomain(deps: AccountDeps, erasers: EraseUser<Transaction>[]): AccountDomain {
  const stores = createStores(deps, erasers);
  const { db, settings } = deps;
  return {
    name: "account",
    graph: {
      schemaFile: new URL("../schema.graphql", import.meta.url),
      resolvers,
      context: (request) => createContext(stores, request),
    },
    schedules: [
      { name: "sweep-accounts", everyMs: 600_000, run: () => sweepExpired(db) },
      // So that the first sign-up after an upgrade or a restore need not wait for it.
      { name: "fill-name-skeletons", everyMs: 600_000, run: () => fillSkeletons(db) },
    ],
    authenticate: createAuthenticate(deps, stores.sessions),
    addUser: (user) => addUser(db, user),
    openSession: (userId) => insertSession(db, userId, settings.sessionSeconds),
    resetPassword: (name, password) => resetPassword(db, name, password),
    assignRole: (name, role) => assignRole(db, name, role),
  };
}
