import { generateKeyPairSync, hash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

export const AUDIENCE = "urn:hotboard:test";
const CLIENT = { client_id: "spa", redirect_uri: "http://127.0.0.1/signed-in" };

export function newKey() {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  return { ...privateKey.export({ format: "jwk" }), kid: randomUUID(), alg: "ES256" };
}

/** A real OpenID provider on loopback, at which anyone may sign in as anyone. */
export async function startProvider() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const people = new Map();
  let provider;

  const self = {
    issuer,
    env: { HOTBOARD_JWT_ISSUER: issuer, HOTBOARD_JWT_AUDIENCE: AUDIENCE, HOTBOARD_JWKS_URL: `${issuer}/jwks` },
    keys: [],
    keyFetches: 0,
    down: false,

    /** Publishes these keys, and signs with the first. */
    useKeys(...keys) {
      self.keys = keys;
      provider = new Provider(issuer, configure(keys, people));
    },

    /** An access token, by the authorization code flow with PKCE, as an SPA gets one. */
    async signIn(subject, { claims = {}, audience = AUDIENCE, seconds = 3600 } = {}) {
      people.set(subject, { claims, seconds });
      const verifier = randomUUID() + randomUUID();
      const request = new URLSearchParams({
        ...CLIENT,
        response_type: "code",
        scope: "board",
        resource: audience,
        login_hint: subject,
        code_challenge: hash("sha256", verifier, "base64url"),
        code_challenge_method: "S256",
      });
      const code = (await browse(new URL(`/auth?${request}`, issuer))).searchParams.get("code");
      const body = new URLSearchParams({ ...CLIENT, grant_type: "authorization_code", code, code_verifier: verifier });
      const answer = await (await fetch(`${issuer}/token`, { method: "POST", body })).json();
      if (!answer.access_token) throw new Error(JSON.stringify(answer));
      return answer.access_token;
    },

    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await server[Symbol.asyncDispose]();
    },
  };

  server.on("request", async (request, response) => {
    if (request.url === "/jwks") self.keyFetches++;
    if (self.down) return response.writeHead(503).end();
    if (!request.url.startsWith("/interaction/")) return provider.callback()(request, response);
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: params.login_hint, clientId: params.client_id });
    grant.addResourceScope(params.resource, "board");
    const result = { login: { accountId: params.login_hint }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });
  self.useKeys(newKey());
  return self;
}

/** Follows redirects, with cookies, until one leaves the provider. */
async function browse(start) {
  const cookies = new Map();
  let url = start;
  while (url.origin === start.origin) {
    const cookie = [...cookies.values()].join("; ");
    const response = await fetch(url, { redirect: "manual", headers: { cookie } });
    if (!response.headers.has("location")) throw new Error(await response.text());
    for (const line of response.headers.getSetCookie()) cookies.set(line.split("=")[0], line.split(";")[0]);
    url = new URL(response.headers.get("location"), url);
  }
  return url;
}

function configure(keys, people) {
  return {
    jwks: { keys },
    cookies: { keys: ["a key for tests"] },
    clients: [
      {
        client_id: CLIENT.client_id,
        redirect_uris: [CLIENT.redirect_uri],
        token_endpoint_auth_method: "none",
        id_token_signed_response_alg: "ES256",
      },
    ],
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    extraTokenClaims: (_, token) => people.get(token.accountId).claims,
    ttl: { AccessToken: (_, token) => people.get(token.accountId).seconds, Interaction: 60, Session: 60, Grant: 60 },
    features: {
      devInteractions: { enabled: false },
      resourceIndicators: {
        enabled: true,
        useGrantedResource: () => true,
        getResourceServerInfo: () => ({ scope: "board", accessTokenFormat: "jwt", jwt: { sign: { alg: "ES256" } } }),
      },
    },
  };
}
