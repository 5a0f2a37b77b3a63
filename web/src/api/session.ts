import { readStored, useStored, writeStored } from "../ui/stored.ts";

export const useToken = (): string | null => useStored("token");
export const currentToken = (): string | null => readStored("token");
export const setToken = (token: string | null): void => writeStored("token", token);

/** Sent as HTTP headers, and as the socket's `connectionParams`. */
export function credentials(token: string | null): Record<string, string> {
  return token ? { authorization: `Bearer ${token}` } : {};
}
