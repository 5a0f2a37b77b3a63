/** Points to an entity that another subgraph resolves. */
export interface Reference<T extends string = string> {
  id: T;
}

export function referenceTo<T extends string>(id: T | null): Reference<T> | null {
  return id === null ? null : { id };
}
