import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useApolloClient } from "@apollo/client/react";

type Send = <Data extends object, Variables extends OperationVariables>(
  mutation: TypedDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  options?: { optimisticResponse?: NoInfer<Data>; queue?: string },
) => Promise<NonNullable<Data[keyof Data]>>;

/**
 * Sends a mutation and returns its one field. It throws only when that field failed:
 * a write that succeeded is not an error because a counter in its answer was unavailable.
 */
export function useSend(): Send {
  const client = useApolloClient();
  return async (mutation, variables, { optimisticResponse, queue } = {}) => {
    const { data, error } = await client.mutate({
      mutation: mutation as TypedDocumentNode<object, OperationVariables>,
      variables,
      optimisticResponse,
      context: { queue },
    });
    const [result] = Object.values(data ?? {});
    if (result == null) throw error;
    return result;
  };
}
