import { isOutage } from "@hotboard/core";
import type { Queryable } from "@hotboard/prisma";
import type { Route } from "@hotboard/subgraph-kit";
import { newPathOf, possibleAddresses } from "./addresses.ts";
import { selectByPaths } from "./stores/sources.ts";

/** The web app's pages. Hotboard's ids have at least seven digits, so `/articles/12` can only be an old path. */
const OWN_PAGE =
  /^\/(articles\/\d{7,}(\/edit)?|boards\/[^/]+(\/write)?|users\/[^/]+|(assets|images)\/[^/]+|moderation(\/\w+)?|search|sign-in|sign-up|claim|liked|settings|notifications)?$/;

/** Sends the path that an imported article used to have to its new home. */
export function oldPathRoutes(db: Queryable): Route[] {
  return [
    {
      method: "GET",
      path: /^\//,
      async handle({ request, response, url }) {
        const { host, paths } = possibleAddresses(`//${request.headers.host}${url.pathname}${url.search}`);
        const foreign = paths.filter((path) => !OWN_PAGE.test(path));
        if (foreign.length === 0) return false;
        // The web app's pages come next, and must load while PostgreSQL is away.
        const [match] = await selectByPaths(db, foreign, host).catch((error) => {
          if (isOutage(error)) return [];
          throw error;
        });
        if (match) response.writeHead(301, { location: newPathOf(match) }).end();
        return match !== undefined;
      },
    },
  ];
}
