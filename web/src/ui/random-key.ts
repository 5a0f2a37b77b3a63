// `randomUUID` exists only on HTTPS and localhost.
export const randomKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");
