import { argon2, hash, randomBytes } from "node:crypto";
import { promisify } from "node:util";
import type { Caches } from "@hotboard/cache";
import { type Authenticate, HotboardError, ReadScope, type Role, tags, type UserId, type Viewer } from "@hotboard/core";
import { type Database, nextId, type Transaction } from "@hotboard/prisma";
import { byId, type Domain, type EraseUser, type SubgraphRequest } from "@hotboard/subgraph-kit";
import { nameKey } from "@hotboard/text";

export interface AccountDeps {
  db: Database;
  caches: Caches;
}

export interface NewUser {
  name: string;
  /** Null makes an account that cannot sign in with a password. */
  password: string | null;
  role?: Role;
}

export interface AccountDomain extends Domain<Transaction> {
  authenticate: Authenticate;
  addUser(user: NewUser): Promise<UserId>;
  openSession(userId: UserId): Promise<{ token: string; expiresAt: Date }>;
}

export function createAccountDomain({ db, caches }: AccountDeps, _erasers: EraseUser<Transaction>[]): AccountDomain {
  const users = caches<UserId, { id: UserId }>({
    name: "user",
    lifetime: "content",
    tags: (id) => [tags.user(id)],
    load: async (ids) =>
      byId(
        await db.query(
          `SELECT id, name, bio, role, core.iso(created_at) AS "createdAt" FROM account.user WHERE id = ANY($1)`,
          [ids],
        ),
      ),
  });
  const sessions = caches<string, Viewer>({
    name: "session",
    lifetime: "content",
    tags: (_, viewer) => (viewer ? [tags.user(viewer.id)] : []),
    async load(ids) {
      const rows = await db.query<Viewer>(
        `SELECT u.id, role, false AS banned, s.id AS "sessionId", date_part('epoch', expires_at) * 1000 AS "expiresAt"
         FROM account.session s JOIN account.user u ON u.id = user_id WHERE s.id = ANY($1)`,
        [ids],
      );
      return new Map(rows.map((row) => [row.sessionId!, row]));
    },
  });
  async function addUser({ name, password, role = "MEMBER" }: NewUser): Promise<UserId> {
    const id = await nextId<UserId>(db);
    const nonce = randomBytes(16);
    const key =
      password &&
      (await promisify(argon2)("argon2id", {
        message: password,
        nonce,
        parallelism: 1,
        tagLength: 32,
        memory: 19_456,
        passes: 2,
      }));
    const passwordHash = key && `${nonce.toString("hex")}$${key.toString("hex")}`;
    await db.orm.account.User.create({ id: BigInt(id), name, nameKey: nameKey(name), role, passwordHash });
    return id;
  }
  async function openSession(userId: UserId): Promise<{ token: string; expiresAt: Date }> {
    const token = randomBytes(32).toString("base64url");
    const expiresAt = new Date(Date.now() + 86_400_000);
    await db.orm.account.Session.create({ id: hash("sha256", token, "base64url"), userId: BigInt(userId), expiresAt });
    return { token, expiresAt };
  }
  return {
    name: "account",
    addUser,
    openSession,
    async authenticate(token) {
      const viewer = await sessions.get(hash("sha256", token, "base64url"), new ReadScope());
      if (viewer && viewer.expiresAt > Date.now()) return viewer;
      throw new HotboardError("UNAUTHENTICATED", "This session has ended. Sign in again.");
    },
    graph: {
      schemaFile: new URL("../schema.graphql", import.meta.url),
      context: (request) => request,
      resolvers: {
        Query: { me: (_: unknown, __: unknown, { viewer }: SubgraphRequest) => viewer && { id: viewer.id } },
        Mutation: {
          async signUp(_: unknown, user: NewUser, { scope }: SubgraphRequest) {
            const id = await addUser(user);
            return { ...(await openSession(id)), user: await users.get(id, scope) };
          },
        },
        Viewer: { user: ({ id }: { id: UserId }, _: unknown, { scope }: SubgraphRequest) => users.get(id, scope) },
        User: { __resolveReference: ({ id }: { id: UserId }, { scope }: SubgraphRequest) => users.get(id, scope) },
      },
    },
  };
}
