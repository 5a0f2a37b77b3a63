# Each subgraph's `src/models.ts` says what its resolvers pass around for each mapped type.
generates:
  subgraphs/article/src/generated/resolvers.ts:
    schema: [packages/subgraph-kit/shared.graphql, subgraphs/article/schema.graphql]
    plugins: &plugins [typescript, typescript-resolvers]
    config:
      <<: &resolvers
        federation: true
        useTypeImports: true
        enumsAsTypes: true
        contextType: ../context.ts#Context
        scalars:
          DateTime: { input: string, output: string | Date }
          Date: string
      mappers:
        Article: ../models.ts#ArticleModel
        ArticleConnection: ../models.ts#ArticleConnectionModel
        Board: ../models.ts#BoardModel
        User: ../models.ts#UserModel
  subgraphs/account/src/generated/resolvers.ts:
    schema: [packages/subgraph-kit/shared.graphql, subgraphs/account/schema.graphql]
    plugins: *plugins
    config:
      <<: *resolvers
      mappers:
        Session: ../models.ts#SessionModel
        User: ../models.ts#UserModel
        UserConnection: ../models.ts#UserConnectionModel
        Viewer: ../models.ts#ViewerModel
  subgraphs/comment/src/generated/resolvers.ts:
    schema: [packages/subgraph-kit/shared.graphql, subgraphs/comment/schema.graphql]
    plugins: *plugins
    config:
      <<: *resolvers
      mappers:
        Article: ../models.ts#ArticleModel
        Comment: ../models.ts#CommentModel
        CommentChange: ../models.ts#CommentChangeModel
        CommentConnection: ../models.ts#CommentConnectionModel
        User: ../models.ts#UserModel
  subgraphs/like/src/generated/resolvers.ts:
    schema: [packages/subgraph-kit/shared.graphql, subgraphs/like/schema.graphql]
    plugins: *plugins
    config:
      <<: *resolvers
      mappers:
        Article: ../models.ts#ArticleModel
        ArticleConnection: ../models.ts#ArticleConnectionModel
        Comment: ../models.ts#CommentModel
        Viewer: ../models.ts#ViewerModel
  subgraphs/view/src/generated/resolvers.ts:
    schema: [packages/subgraph-kit/shared.graphql, subgraphs/view/schema.graphql]
    plugins: *plugins
    config:
      <<: *resolvers
      mappers:
        Article: ../models.ts#ArticleModel
        ViewReceipt: ../models.ts#ViewReceiptModel
  subgraphs/ranking/src/generated/resolvers.ts:
    schema: [packages/subgraph-kit/shared.graphql, subgraphs/ranking/schema.graphql]
    plugins: *plugins
    config:
      <<: *resolvers
      mappers:
        Article: ../models.ts#ArticleModel
        HotArticle: ../models.ts#HotArticleModel
  subgraphs/search/src/generated/resolvers.ts:
    schema: [packages/subgraph-kit/shared.graphql, subgraphs/search/schema.graphql]
    plugins: *plugins
    config:
      <<: *resolvers
      mappers:
        Article: ../models.ts#ArticleModel
        Comment: ../models.ts#CommentModel
        SearchConnection: ../models.ts#SearchConnectionModel
        SearchHit: ../models.ts#SearchHitModel
  subgraphs/notification/src/generated/resolvers.ts:
    schema: [packages/subgraph-kit/shared.graphql, subgraphs/notification/schema.graphql]
    plugins: *plugins
    config:
      <<: *resolvers
      mappers:
        Article: ../models.ts#ArticleModel
        Comment: ../models.ts#CommentModel
        Notification: ../models.ts#NotificationModel
        NotificationConnection: ../models.ts#NotificationConnectionModel
        Viewer: ../models.ts#ViewerModel
  subgraphs/moderation/src/generated/resolvers.ts:
    schema: [packages/subgraph-kit/shared.graphql, subgraphs/moderation/schema.graphql]
    plugins: *plugins
    config:
      <<: *resolvers
      mappers:
        AuditConnection: ../models.ts#AuditConnectionModel
        AuditEntry: ../models.ts#AuditEntryModel
        ModerationTarget: ../models.ts#ModerationTargetModel
        ModerationTargetConnection: ../models.ts#ModerationTargetConnectionModel
        Report: ../models.ts#ReportModel
        ReportConnection: ../models.ts#ReportConnectionModel
        User: ../models.ts#UserModel
  web/src/generated/operations.ts:
    schema: [packages/subgraph-kit/shared.graphql, subgraphs/*/schema.graphql]
    documents: web/src/**/*.graphql
    plugins: [typescript-operations, typed-document-node]
    config:
      federation: true
      useTypeImports: true
      nonOptionalTypename: true
      skipTypeNameForRoot: true
      scalars: { DateTime: string, Date: string }
