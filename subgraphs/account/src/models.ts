export type UserModel = { id: string };
export type SessionModel = unknown;
export type UserConnectionModel = unknown;
export type ViewerModel = unknown;
