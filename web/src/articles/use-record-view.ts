import { useApolloClient } from "@apollo/client/react";
import { useEffect } from "react";
import { RecordViewDocument } from "../generated/operations.ts";
import { randomKey } from "../ui/random-key.ts";
import { readStored, writeStored } from "../ui/stored.ts";

const viewed = new Set<string>();

/** Tells this browser from others behind the same address. */
function readerId(): string {
  if (!readStored("reader")) writeStored("reader", randomKey());
  return readStored("reader")!;
}

export function useRecordView(id: string): void {
  const client = useApolloClient();

  useEffect(() => {
    if (viewed.has(id)) return;
    viewed.add(id);
    // A view that was not counted is nothing to trouble the reader with.
    client.mutate({ mutation: RecordViewDocument, variables: { id, readerId: readerId() } }).catch(() => {});
  }, [client, id]);
}
