import { contract } from "./orm.ts";

/** The PostgreSQL schemas that hold Hotboard's tables. The database may have others, which are not Hotboard's. */
export const SCHEMAS: string[] = Object.keys(contract.storage.namespaces).filter((name) => name !== "public");
