import { useLocationProperty } from "wouter/use-browser-location";
import { type Entrance, paths } from "./paths.ts";

export const currentAddress = (): string => location.pathname + location.search + location.hash;

export const useAddress = (): string => useLocationProperty(currentAddress);

/** Where to sign in or up, so as to come back to this screen and its anchor. */
export function useEnterPath(): (way: Entrance) => string {
  const address = useAddress();
  return (way) => paths.enter(way, address);
}

export function useQueryParams(): URLSearchParams {
  return new URLSearchParams(useLocationProperty(() => location.search));
}

/** The comment that the address points at. */
export function useLinkedCommentId(): string | undefined {
  return /^#comment-([1-9]\d{0,18})$/.exec(useLocationProperty(() => location.hash))?.[1];
}

/** The option that a parameter names, or else the first. */
export function oneOf<Option extends string>(options: readonly [Option, ...Option[]], value: string | null): Option {
  return options.find((option) => option === value) ?? options[0];
}

/**
 * The last segment of the path, decoded once. The router's parameter is half decoded, so that `%23` there may have been
 * `%23` or `%2523`.
 */
export function lastSegment(): string {
  const segment = location.pathname.split("/").findLast(Boolean) ?? "";
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
