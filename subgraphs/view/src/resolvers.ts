import { parseId } from "@hotboard/core";
import { recordView } from "./actions/record-view.ts";
import type { Resolvers } from "./generated/resolvers.ts";

export const resolvers: Resolvers = {
  Mutation: {
    recordView: (_, { articleId, readerId }, context) =>
      recordView(context, parseId("articleId", articleId), readerId ?? null),
  },
  Article: {
    viewCount: ({ id }, _, { viewCount }) => viewCount.load(id),
  },
};
