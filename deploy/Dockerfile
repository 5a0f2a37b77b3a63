# From the repository's root: docker build -f deploy/Dockerfile -t hotboard .
FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
# The first install builds the package, and the second keeps what that needs. Both take the lock file's versions.
RUN npm ci && npm ci --omit=dev --ignore-scripts
# The image has Node 24 already, and the workspaces are in dist.
RUN rm -rf node_modules/node node_modules/.bin/node node_modules/@hotboard
RUN mkdir ../package && mv bin dist node_modules package.json LICENSE ../package

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /package/ ./
USER node
ENV HOST=0.0.0.0 PORT=4000 NODE_ENV=production
EXPOSE 4000
# Needs DATABASE_URL, REDIS_URL and HOTBOARD_SECRET: the image holds no private servers.
ENTRYPOINT ["node", "/app/bin/hotboard.js"]
CMD ["start"]
