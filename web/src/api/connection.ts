import { makeVar } from "@apollo/client";
import { useReactiveVar } from "@apollo/client/react";
import { useEffect, useEffectEvent, useRef } from "react";

export const browserOnline = makeVar(navigator.onLine);
export const socketLost = makeVar(false);

for (const event of ["online", "offline"]) addEventListener(event, () => browserOnline(navigator.onLine));

export function useConnection(): "connected" | "reconnecting" | "offline" {
  const online = useReactiveVar(browserOnline);
  const lost = useReactiveVar(socketLost);
  return online ? (lost ? "reconnecting" : "connected") : "offline";
}

export function useOnReconnect(catchUp: () => void): void {
  const connected = useConnection() === "connected";
  const wasConnected = useRef(connected);
  const onReconnect = useEffectEvent(catchUp);
  useEffect(() => {
    if (connected && !wasConnected.current) onReconnect();
    wasConnected.current = connected;
  }, [connected]);
}
