const UNKNOWN_AUTHORITY = /SELF_SIGNED_CERT|UNABLE_TO_(GET_ISSUER_CERT|VERIFY_LEAF_SIGNATURE)/;

/**
 * Rethrows a failure to connect. `psql` checks no certificate under `sslmode=require` and pg does, so the same URL
 * can fail only here: the message then says what to set.
 */
export function adviseOnCertificate(cause: NodeJS.ErrnoException): never {
  const advice = UNKNOWN_AUTHORITY.test(cause.code ?? "")
    ? "Add sslrootcert=FILE to the URL, naming your provider's CA certificate"
    : cause.code === "ERR_TLS_CERT_ALTNAME_INVALID"
      ? "Use the host that the certificate names, or set sslmode=verify-ca&uselibpqcompat=true beside sslrootcert"
      : null;
  if (!advice) throw cause;
  throw new Error(`${cause.message.trim()}. ${advice}; sslmode=no-verify encrypts without checking.`, { cause });
}
