import { hasRole, parseId, type UserId } from "@hotboard/core";
import { accountGone } from "@hotboard/prisma";
import { banUser, unbanUser } from "./actions/ban-user.ts";
import { changePassword } from "./actions/change-password.ts";
import { claimAccount, createClaimCode } from "./actions/claim-account.ts";
import { deleteAccount } from "./actions/delete-account.ts";
import { setRole } from "./actions/set-role.ts";
import { signIn } from "./actions/sign-in.ts";
import { signOut } from "./actions/sign-out.ts";
import { signUp } from "./actions/sign-up.ts";
import { updateProfile } from "./actions/update-profile.ts";
import type { Context } from "./context.ts";
import type { Resolvers } from "./generated/resolvers.ts";
import { rememberDevice } from "./passwords/devices.ts";
import { describeSite, listUsers, userNamed } from "./queries.ts";
import { currentBan, type UserRow } from "./stores/users.ts";

const target = (id: string): UserId => parseId("userId", id);

async function ownRow({ user }: Context, id: UserId): Promise<UserRow> {
  const row = await user.load(id);
  if (!row) throw accountGone();
  return row;
}

export const resolvers: Resolvers = {
  Query: {
    site: (_, __, context) => describeSite(context),
    me: (_, __, { viewer }) => viewer && { id: viewer.id },
    user: (_, { name }, context) => userNamed(context, name),
    users: (_, args, context) => listUsers(context, args),
  },
  Mutation: {
    signUp: async (_, { name, password, deviceToken = null }, context) =>
      rememberDevice(context.stores, await signUp(context, name, password), deviceToken),
    signIn: async (_, { name, password, deviceToken = null }, context) =>
      rememberDevice(context.stores, await signIn(context, name, password, deviceToken), deviceToken),
    signOut: (_, __, context) => signOut(context),
    changePassword: (_, { current, next }, context) => changePassword(context, current, next),
    updateProfile: (_, args, context) => updateProfile(context, args),
    deleteAccount: (_, { mode, password }, context) => deleteAccount(context, mode, password ?? null),
    setRole: (_, { userId, role }, context) => setRole(context, target(userId), role),
    banUser: (_, { userId, until, reason }, context) => banUser(context, target(userId), until ?? null, reason),
    unbanUser: (_, { userId }, context) => unbanUser(context, target(userId)),
    createClaimCode: (_, { userId }, context) => createClaimCode(context, target(userId)),
    claimAccount: async (_, { code, password, deviceToken = null }, context) =>
      rememberDevice(context.stores, await claimAccount(context, code, password), deviceToken),
  },
  User: {
    __resolveReference: ({ id }, { user }) => user.load(id as UserId),
    ban(user, _, { viewer, scope }) {
      if (viewer?.id !== user.id && !(hasRole(viewer, "MODERATOR") && !viewer?.banned)) return null;
      if (user.bannedUntil !== null) scope.dependOnClock();
      return currentBan(user);
    },
  },
  Viewer: {
    __resolveReference: ({ id }, { viewer }) => (viewer?.id === id ? { id: viewer.id } : null),
    user: ({ id }, _, context) => ownRow(context, id),
    hasPassword: async ({ id }, _, context) => (await ownRow(context, id)).hasPassword,
  },
  Session: {
    user: ({ userId }, _, context) => ownRow(context, userId),
  },
};
