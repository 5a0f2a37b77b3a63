# From the repository's root: docker build -f deploy/Dockerfile -t hotboard .
FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN mkdir /package && npm pack --pack-destination /package

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /package/ /package/
# The image has Node 24 already, so the copy in the npm package `node` is dead weight.
RUN npm install --ignore-scripts /package/*.tgz && rm -rf /package node_modules/node node_modules/.bin/node && npm cache clean --force
USER node
ENV HOST=0.0.0.0 PORT=4000 NODE_ENV=production
EXPOSE 4000
# Needs DATABASE_URL, REDIS_URL and HOTBOARD_SECRET: the image holds no private servers.
ENTRYPOINT ["node", "/app/node_modules/hotboard/bin/hotboard.js"]
CMD ["start"]
