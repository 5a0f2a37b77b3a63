const AS_SAVEPOINT = new Map([
  ["BEGIN", "SAVEPOINT prisma"],
  ["COMMIT", "RELEASE SAVEPOINT prisma"],
  ["ROLLBACK", "ROLLBACK TO SAVEPOINT prisma; RELEASE SAVEPOINT prisma"],
]);

/** Prisma opens a transaction for work of several statements. Inside ours, that must be a savepoint, or it would commit ours. */
export function nested<Statement>(statement: Statement): Statement | string {
  return (typeof statement === "string" && AS_SAVEPOINT.get(statement)) || statement;
}
