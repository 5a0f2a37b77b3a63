import { useShell } from "../app/shell.ts";
import { forgetStored, readStored, useStored, writeStored } from "../ui/stored.ts";

export type Draft<Fields> = Fields & {
  /** Stays the same while the text does, through reloads too, so sending it again cannot post twice. */
  idempotencyKey: string | undefined;
  change(edit: (current: Fields) => Partial<Fields>): void;
  discard(): void;
};

export const discardDrafts = (viewerId: string): void => forgetStored(`draft:${viewerId}:`);

/** Text being written, kept in the browser for this viewer. It follows `initial` until it is first changed. */
export function useDraft<Fields extends object>(name: string, initial: Fields): Draft<Fields> {
  const key = `draft:${useShell().me?.id}:${name}`;
  const parse = (stored: string | null): Draft<Fields> => ({ ...initial, ...JSON.parse(stored ?? "{}") });

  return {
    ...parse(useStored(key)),
    change(edit) {
      const current = parse(readStored(key));
      // `randomUUID` exists only on HTTPS and localhost.
      const idempotencyKey = crypto.getRandomValues(new Uint32Array(4)).join("-");
      writeStored(key, JSON.stringify({ ...current, ...edit(current), idempotencyKey }));
    },
    discard: () => writeStored(key, null),
  };
}
