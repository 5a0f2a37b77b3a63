import { useApolloClient } from "@apollo/client/react";
import { useEffect } from "react";
import { TodayDocument } from "../generated/operations.ts";
import type { Calendar } from "./calendar.ts";

const LOOK_EVERY_MS = 5000;
/** For a browser whose clock is wrong, and so never agrees. */
const ASK_EVERY_MS = 60_000;

/** Keeps the cached `site.today` right. The browser's clock says when to ask, and the server says what day it is. */
export function useMidnight({ today, timeZone }: Calendar): void {
  const client = useApolloClient();
  useEffect(() => {
    // Swedish writes dates as the API does.
    const calendar = new Intl.DateTimeFormat("sv", { timeZone });
    let askAt = 0;
    const timer = setInterval(() => {
      if (calendar.format() === today || Date.now() < askAt) return;
      askAt = Date.now() + ASK_EVERY_MS;
      client.query({ query: TodayDocument, fetchPolicy: "network-only" }).catch(() => {});
    }, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [client, today, timeZone]);
}
