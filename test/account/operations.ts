import { Client } from "../support/client.ts";

export const PASSWORD = "correct horse battery";

export const ME = "{ me { id hasPassword user { name role ban { until reason } } } }";
export const SIGN_UP =
  "mutation ($name: String!, $password: String!) { signUp(name: $name, password: $password) { token user { id name } } }";
export const SIGN_IN =
  "mutation ($name: String!, $password: String!) { signIn(name: $name, password: $password) { token user { id name } } }";
export const SIGN_OUT = "mutation { signOut }";
export const CHANGE_PASSWORD =
  "mutation ($current: String!, $next: String!) { changePassword(current: $current, next: $next) }";
export const UPDATE_PROFILE =
  "mutation ($name: String, $bio: String) { updateProfile(name: $name, bio: $bio) { name bio } }";
export const DELETE_ACCOUNT =
  "mutation ($mode: AccountDeletion! = KEEP_POSTS, $password: String) { deleteAccount(mode: $mode, password: $password) }";
export const SET_ROLE = "mutation ($id: ID!, $role: Role!) { setRole(userId: $id, role: $role) { role } }";
export const BAN = `mutation ($id: ID!, $until: DateTime, $reason: String! = "spam") {
  banUser(userId: $id, until: $until, reason: $reason) { ban { until reason } }
}`;
export const UNBAN = "mutation ($id: ID!) { unbanUser(userId: $id) { ban { reason } } }";
export const CREATE_CODE = "mutation ($id: ID!) { createClaimCode(userId: $id) }";
export const CLAIM =
  "mutation ($code: String!, $password: String!) { claimAccount(code: $code, password: $password) { token user { id } } }";

export const holderOf = (site, { token, user }) => new Client(site.url, { token, ...user });

export async function signIn(site, name, password = PASSWORD) {
  return holderOf(site, (await site.guest().run(SIGN_IN, { name, password })).signIn);
}

/** "OK", or the code of the first error. */
export async function outcome(client, query, variables = {}) {
  const { errors } = await client.send(query, variables);
  return errors?.[0].extensions.code ?? "OK";
}
