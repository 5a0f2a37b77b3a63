import { once } from "node:events";
import { WebSocket } from "ws";
import { socketUrl } from "../support/socket.ts";

/** A socket that sends whatever it is told to, and can stop reading. It rejects if the upgrade is refused. */
export async function openSocket(client, { protocol = "graphql-transport-ws", init = true, ...options } = {}) {
  const socket = new WebSocket(socketUrl(client), protocol, { headers: client.headers, ...options });
  const messages = [];
  socket.on("message", (data) => messages.push(JSON.parse(data)));
  socket.on("error", () => {});
  const closed = new Promise((resolve) => socket.on("close", resolve));
  const send = (message) => socket.send(JSON.stringify(message));
  await once(socket, "open");
  if (init) {
    send({ type: "connection_init", payload: client.token && { authorization: `Bearer ${client.token}` } });
    await once(socket, "message");
  }
  return {
    socket,
    send,
    /** Resolves to the close code. */
    closed,
    start: (id, query, variables = {}) => send({ type: "subscribe", id, payload: { query, variables } }),
    payloads: (id, type = "next") => messages.filter((m) => m.id === id && m.type === type).map((m) => m.payload),
    [Symbol.dispose]: () => socket.terminate(),
  };
}
