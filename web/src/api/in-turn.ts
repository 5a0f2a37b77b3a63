import { ApolloLink } from "@apollo/client";
import { finalize, from, mergeMap } from "rxjs";

/** Requests can overtake one another. Those with the same `queue` in their context are sent one after the other. */
export function sendInTurn(): ApolloLink {
  const lastInQueue = new Map<string, Promise<void>>();
  return new ApolloLink((operation, forward) => {
    const queue: string | undefined = operation.getContext().queue;
    if (!queue) return forward(operation);

    const turn = lastInQueue.get(queue) ?? Promise.resolve();
    let done: () => void;
    lastInQueue.set(queue, new Promise((resolve) => (done = resolve)));
    return from(turn).pipe(
      mergeMap(() => forward(operation)),
      finalize(() => done()),
    );
  });
}
