import { isOutage } from "@hotboard/core";

const UNKNOWN_AUTHORITY = /SELF_SIGNED_CERT|UNABLE_TO_(GET_ISSUER_CERT|VERIFY_LEAF_SIGNATURE)/;
/** PostgreSQL's own code for a client that could not connect. */
const CANNOT_CONNECT = "08001";

/** Whatever keeps a connection from opening is an outage, though PostgreSQL may call it an internal error. */
export function explainConnectFailure(cause: NodeJS.ErrnoException): Error {
  if (isOutage(cause)) return cause;
  const advice = adviseOnCertificate(cause.code ?? "");
  const message = advice
    ? `${cause.message.trim()}. ${advice}; sslmode=no-verify encrypts without checking.`
    : cause.message;
  return Object.assign(new Error(message, { cause }), { code: CANNOT_CONNECT });
}

/** `psql` checks no certificate under `sslmode=require` and pg does, so a URL that works there can fail here. */
function adviseOnCertificate(code: string): string | null {
  if (UNKNOWN_AUTHORITY.test(code))
    return "Put sslmode=verify-full&sslrootcert=FILE in the URL, where FILE is your provider's CA certificate";
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID")
    return "Use the host that the certificate names, or put sslmode=verify-ca&uselibpqcompat=true&sslrootcert=FILE in the URL";
  return null;
}
