import type { Log } from "@hotboard/core";
import type { Database, Transaction } from "@hotboard/prisma";
import type { RedisServer } from "@hotboard/redis";
import type { Domain } from "@hotboard/subgraph-kit";
import type { BatchReport } from "./drain.ts";

export interface WorkerDeps {
  db: Database;
  redis: RedisServer;
  domains: Domain<Transaction>[];
  log: Log;
  onBatch?(report: BatchReport): void;
}
