import { parseId } from "@hotboard/core";
import { recordView } from "./actions/record-view.ts";
import type { Resolvers } from "./generated/resolvers.ts";

export const resolvers: Resolvers = {
  Mutation: {
    recordView: (_, { articleId }, context) => recordView(context, parseId("articleId", articleId)),
  },
  Article: {
    viewCount: ({ id }, _, { viewCount }) => viewCount.load(id),
  },
};
