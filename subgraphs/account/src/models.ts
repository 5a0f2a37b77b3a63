import type { UserId } from "@hotboard/core";
import type { Connection, Reference } from "@hotboard/subgraph-kit";
import type { DeviceSession } from "./passwords/devices.ts";
import type { UserRow } from "./stores/users.ts";

export type SessionModel = DeviceSession;
export type UserModel = UserRow;
export type UserConnectionModel = Connection<UserRow>;
export type ViewerModel = Reference<UserId>;
