import { listSetAsideEvents, readBacklog, retrySetAsideEvents } from "@hotboard/workers";
import { withSite } from "../with-site.ts";

/** Events normally wait for milliseconds. One that has waited this long has no worker, or a stuck one. */
const LATE_SECONDS = 60;
const SHOWN_EVENTS = 20;

/** Opening the site has already reached PostgreSQL and Redis, or failed with the one that it could not. */
export function status({ retry }: { retry?: boolean }): Promise<void> {
  return withSite(async ({ db, domains }) => {
    if (retry) {
      const count = await retrySetAsideEvents(db);
      return console.log(`Queued ${count} ${count === 1 ? "event" : "events"} again.`);
    }

    const names = domains.all.flatMap(({ consumers = [] }) => consumers.map(({ name }) => name));
    const backlog = await readBacklog(db, names);
    console.log("PostgreSQL and Redis answer.");
    console.table(
      Object.fromEntries(
        backlog.map(({ consumer, waiting, oldestSeconds, retrying, setAside }) => [
          consumer,
          { waiting, "lag (s)": Math.round(oldestSeconds), retrying, "set aside": setAside },
        ]),
      ),
    );

    const late = backlog.filter(({ oldestSeconds }) => oldestSeconds > LATE_SECONDS);
    for (const { consumer } of late) console.log(`${consumer} is behind. Is a worker running?`);
    const setAside = await listSetAsideEvents(db, SHOWN_EVENTS);
    for (const { consumer, type, articleId, attempts, error } of setAside) {
      console.log(`${consumer} failed ${attempts} times on ${type} of article ${articleId}: ${JSON.stringify(error)}`);
    }
    if (setAside.length > 0) console.log("`hotboard status --retry` queues the events that were set aside again.");
    if (late.length > 0 || setAside.length > 0) process.exitCode = 1;
  });
}
