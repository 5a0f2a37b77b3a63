import { type AccountDomain, createAccountDomain } from "@hotboard/account";
import { createArticleDomain } from "@hotboard/article";
import type { Caches } from "@hotboard/cache";
import { createCommentDomain } from "@hotboard/comment";
import { createImageDomain } from "@hotboard/image";
import { createLikeDomain } from "@hotboard/like";
import { createModerationDomain } from "@hotboard/moderation";
import { createNotificationDomain } from "@hotboard/notification";
import type { Transaction } from "@hotboard/prisma";
import { createRankingDomain } from "@hotboard/ranking";
import { createSearchDomain } from "@hotboard/search";
import type { Domain } from "@hotboard/subgraph-kit";
import { createClockDomain } from "@hotboard/transfer/clock";
import { createViewDomain } from "@hotboard/view";
import type { Platform } from "./platform.ts";

export interface Domains {
  /** In the order of `rebuild` and `eraseUser`: each comes after those that it derives from. */
  all: Domain<Transaction>[];
  account: AccountDomain;
}

export function createDomains(platform: Omit<Platform, "caches"> & { caches: Caches }): Domains {
  const others = [
    // First, because it finds a leaving member's images through posts that still have their author.
    createImageDomain(platform),
    createArticleDomain(platform),
    createCommentDomain(platform),
    createLikeDomain(platform),
    createViewDomain(platform),
    createRankingDomain(platform),
    createSearchDomain(platform),
    createNotificationDomain(platform),
    createModerationDomain(platform),
  ];
  const account = createAccountDomain(
    platform,
    others.flatMap(({ eraseUser }) => eraseUser ?? []),
  );
  const all = [createClockDomain(platform), account, ...others];
  platform.db.routeEvents(all.flatMap(({ consumers }) => consumers ?? []));
  return { all, account };
}
