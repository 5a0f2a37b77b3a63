import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIPv4 } from "node:net";
import type { Caller } from "@hotboard/core";
import ipaddr from "ipaddr.js";
import { LRUCache } from "lru-cache";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

interface Hop {
  /** As limits know it: an IPv4 address, or the /64 that one IPv6 subscriber can pick addresses from. */
  name: string;
  trusted: boolean;
}

const UNKNOWN: Hop = { name: "unknown", trusted: false };
const LONGEST_HOP = 64;
const REQUEST_ID = /^[\w.:=-]{1,128}$/;

/** Tells where requests come from, before any credential is looked at. */
export class Guests {
  readonly #proxies: [Address, number][];
  readonly #hops = new LRUCache<string, Hop>({ max: 20_000 });
  readonly #idPrefix = `${randomBytes(6).toString("base64url")}-`;
  #requests = 0;

  constructor(trustedProxies: string[]) {
    this.#proxies = trustedProxies.map((proxy) => {
      const [text, bits] = proxy.split("/") as [string, string?];
      const address = ipaddr.process(text);
      const hasFourBytes = address.kind() === "ipv4";
      if (bits === undefined) return [address, hasFourBytes ? 32 : 128];
      return [address, Math.max(0, Number(bits) - (hasFourBytes && text.includes(":") ? 96 : 0))];
    });
  }

  of({ socket, headers }: IncomingMessage): Caller {
    const peer = this.#hop(socket.remoteAddress ?? "");
    const forwardedFor = peer.trusted ? (headers["x-forwarded-for"] as string | undefined) : undefined;
    const givenId = peer.trusted ? (headers["x-request-id"] as string | undefined) : undefined;
    return {
      viewer: null,
      address: forwardedFor ? this.#client(peer, forwardedFor) : peer.name,
      userAgent: headers["user-agent"] ?? "",
      requestId: givenId && REQUEST_ID.test(givenId) ? givenId : this.#idPrefix + (++this.#requests).toString(36),
    };
  }

  /** Each proxy appends its peer, so the list is true from the right up to the first address that is not a proxy. */
  #client(peer: Hop, forwardedFor: string): string {
    if (isIPv4(forwardedFor)) return forwardedFor;
    const hops = forwardedFor.split(",");
    let client = peer;
    while (client.trusted && hops.length > 0) {
      const before = this.#hop(hops.pop()!.trim());
      if (before === UNKNOWN) break;
      client = before;
    }
    return client.name;
  }

  #hop(text: string): Hop {
    if (text.length > LONGEST_HOP) return UNKNOWN;
    let hop = this.#hops.get(text);
    // The key is copied, since a slice would keep the whole of a long header alive.
    if (!hop) this.#hops.set(Buffer.from(text).toString(), (hop = this.#parse(text)));
    return hop;
  }

  #parse(text: string): Hop {
    // Some proxies add the port: 192.0.2.1:443 or [2001:db8::1]:443.
    const bare = text.replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
    if (!ipaddr.isValid(bare)) return UNKNOWN;
    const address = ipaddr.process(bare);
    const trusted = this.#proxies.some(
      ([range, bits]) => range.kind() === address.kind() && address.match(range, bits),
    );
    if (!(address instanceof ipaddr.IPv6)) return { name: address.toString(), trusted };
    return { name: `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0])}/64`, trusted };
  }
}
