/** Who may use each field that is not `@shared`. docs/security.md says the same in words. */
import { BAN, PASSWORD, SIGN_UP } from "./operations.ts";

/** `banned` is the author, once banned. */
export const ACTORS = ["guest", "other", "author", "banned", "moderator", "admin", "bannedAdmin"];

const only = (...allowed) => ({ allowed });
const ANYONE = only(...ACTORS);
const SIGNED_IN = only(...ACTORS.filter((actor) => actor !== "guest"));
const MEMBERS = only("other", "author", "moderator", "admin");
const AUTHOR = only("author");
const MODERATORS = only("moderator", "admin");
const ADMINS = only("admin");

const article = ({ articleId }) => `id: "${articleId}"`;
const comment = ({ commentId }) => `id: "${commentId}"`;
const user = ({ other }) => `userId: "${other.id}"`;

/** Fields that answer those allowed and give everyone else an error, each with arguments that would work. */
export const ACTIONS = {
  "Query.users": [MODERATORS],
  "Query.reports": [MODERATORS, (world) => world.report().then(() => "")],
  "Query.auditLog": [MODERATORS],
  "Query.removedContent": [MODERATORS],
  "Query.renderMarkdown": [MEMBERS, () => 'body: "text"'],

  "Mutation.signUp": [ANYONE, ({ n }) => `name: "new${n}", password: "${PASSWORD}"`],
  "Mutation.signIn": [
    ANYONE,
    async ({ n, guest }) => {
      await guest.run(SIGN_UP, { name: `known${n}`, password: PASSWORD });
      return `name: "known${n}", password: "${PASSWORD}"`;
    },
  ],
  "Mutation.claimAccount": [ANYONE, async (world) => `code: "${await world.claimCode()}", password: "${PASSWORD}"`],
  "Mutation.signOut": [SIGNED_IN],
  "Mutation.deleteAccount": [SIGNED_IN, () => "mode: KEEP_POSTS"],
  "Mutation.changePassword": [
    MEMBERS,
    (world, actor) => world.givePassword(actor).then(() => `current: "${PASSWORD}", next: "another password"`),
  ],
  "Mutation.updateProfile": [MEMBERS, () => 'bio: "hello"'],
  "Mutation.setRole": [ADMINS, (world) => `${user(world)}, role: MODERATOR`],
  "Mutation.banUser": [MODERATORS, (world) => `${user(world)}, reason: "spam"`],
  "Mutation.unbanUser": [MODERATORS, ({ author }) => `userId: "${author.id}"`],
  "Mutation.createClaimCode": [ADMINS, user],

  "Mutation.createBoard": [ADMINS, ({ n }) => `slug: "new-${n}", name: "New"`],
  "Mutation.updateBoard": [ADMINS, ({ board }) => `slug: "${board}", name: "Renamed"`],
  "Mutation.deleteBoard": [ADMINS, ({ board }) => `slug: "${board}", expectedArticleCount: 1`],
  "Mutation.createArticle": [MEMBERS, ({ board }) => `input: { board: "${board}", title: "Hi", body: "" }`],
  "Mutation.updateArticle": [AUTHOR, (world) => `${article(world)}, input: { title: "New", expectedVersion: 1 }`],
  "Mutation.deleteArticle": [AUTHOR, article],
  "Mutation.setArticleRemoved": [MODERATORS, (world) => `${article(world)}, removed: true, reason: "spam"`],
  "Mutation.setArticlePinned": [MODERATORS, (world) => `${article(world)}, pinned: true`],
  "Mutation.setArticleLocked": [MODERATORS, (world) => `${article(world)}, locked: true`],
  "Mutation.moveArticle": [MODERATORS, (world) => `${article(world)}, board: "general"`],

  "Mutation.createComment": [MEMBERS, ({ articleId }) => `input: { articleId: "${articleId}", body: "ㅋㅋ" }`],
  "Mutation.updateComment": [AUTHOR, (world) => `${comment(world)}, body: "New"`],
  "Mutation.deleteComment": [AUTHOR, comment],
  "Mutation.setCommentRemoved": [MODERATORS, (world) => `${comment(world)}, removed: true, reason: "spam"`],

  "Mutation.setArticleLike": [MEMBERS, (world) => `${article(world)}, liked: true`],
  "Mutation.setCommentLike": [MEMBERS, (world) => `${comment(world)}, liked: true`],
  "Mutation.recordView": [ANYONE, ({ articleId }) => `articleId: "${articleId}"`],
  "Mutation.markNotificationsRead": [
    MEMBERS,
    async (world, actor) => {
      if (!actor.id) return 'upTo: "1"';
      await world.notify(await actor.post());
      return `upTo: "${(await actor.run("{ me { notifications { nodes { id } } } }")).me.notifications.nodes[0].id}"`;
    },
  ],
  "Mutation.report": [MEMBERS, ({ articleId }) => `kind: ARTICLE, targetId: "${articleId}", reason: "spam"`],
  "Mutation.resolveReport": [MODERATORS, async (world) => `id: "${await world.report()}"`],
};

const THE_AUTHOR = only("author", "banned");

/** Fields that answer everyone, but show those allowed something that the rest do not see. */
export const SIGHTS = {
  "Query.me": [SIGNED_IN, () => "{ me { id } }", (data, actor) => data.me !== null && data.me.id === actor.id],
  "Subscription.me": [
    SIGNED_IN,
    () => "subscription { me { id } }",
    (data, actor) => data?.me?.id === (actor.id ?? ""),
  ],
  "Viewer.likedArticles": [
    THE_AUTHOR,
    (world) => world.author.like(world.articleId).then(() => "{ me { likedArticles { nodes { id } } } }"),
    (data) => data.me?.likedArticles.nodes.length > 0,
  ],
  "Viewer.notifications": [
    THE_AUTHOR,
    (world) => world.notify().then(() => "{ me { notifications { nodes { id } } } }"),
    (data) => data.me?.notifications.nodes.length > 0,
  ],
  "Viewer.unreadNotificationCount": [
    THE_AUTHOR,
    (world) => world.notify().then(() => "{ me { unreadNotificationCount } }"),
    (data) => data.me?.unreadNotificationCount > 0,
  ],
  "User.ban": [
    only("other", "moderator", "admin"),
    ({ admin, other }) =>
      admin.run(BAN, { id: other.id }).then(() => `{ user(name: "${other.name}") { ban { reason } } }`),
    (data) => data.user.ban !== null,
  ],
  "Board.viewerCanPost": [
    MEMBERS,
    ({ board }) => `{ board(slug: "${board}") { viewerCanPost } }`,
    (data) => data.board.viewerCanPost,
  ],
  "Board.removedArticleCount": [
    MODERATORS,
    ({ board }) => `{ board(slug: "${board}") { removedArticleCount } }`,
    (data) => data.board.removedArticleCount !== null,
  ],
  "Article.viewerCanEdit": [
    AUTHOR,
    (world) => `{ article(${article(world)}) { viewerCanEdit } }`,
    (data) => data.article.viewerCanEdit,
  ],
  "Comment.viewerCanEdit": [
    AUTHOR,
    (world) => `{ comment(${comment(world)}) { viewerCanEdit } }`,
    (data) => data.comment.viewerCanEdit,
  ],
  "Article.viewerHasLiked": [
    THE_AUTHOR,
    (world) => world.author.like(world.articleId).then(() => `{ article(${article(world)}) { viewerHasLiked } }`),
    (data) => data.article.viewerHasLiked,
  ],
  "Comment.viewerHasLiked": [
    THE_AUTHOR,
    async (world) => {
      await world.author.run(`mutation { setCommentLike(${comment(world)}, liked: true) { id } }`);
      return `{ comment(${comment(world)}) { viewerHasLiked } }`;
    },
    (data) => data.comment.viewerHasLiked,
  ],
};

const CONNECTION = "nodes edges pageInfo";
const EDGE = "cursor node";

/** Fields that are for whoever holds their object, which only a field with a rule above can hand out. */
export const CONTENTS = {
  AuditConnection: CONNECTION,
  AuditEdge: EDGE,
  AuditEntry: "id actor action target reason createdAt",
  Ban: "until reason",
  ModerationTarget: "kind targetId articleId author title body format removed",
  ModerationTargetConnection: CONNECTION,
  ModerationTargetEdge: EDGE,
  Notification: "id kind article comment removedText reason read createdAt",
  NotificationConnection: CONNECTION,
  NotificationEdge: EDGE,
  Report: "id target reason reporter resolved createdAt",
  ReportConnection: CONNECTION,
  ReportEdge: EDGE,
  Session: "token expiresAt deviceToken user",
  UserConnection: CONNECTION,
  UserEdge: EDGE,
  Viewer: "id user hasPassword",
  ViewReceipt: "counted article",
};
