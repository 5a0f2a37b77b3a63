import { availableParallelism } from "node:os";
import { z } from "zod";
import { HotboardError } from "./errors.ts";

const SECONDS_IN = { s: 1, m: 60, h: 3600, d: 86_400 } as const;

const seconds = z
  .string()
  .regex(/^(0|\d{1,6}[smhd])$/, "must be a duration such as 30s, 10m, 12h or 7d")
  .transform((text) => (text === "0" ? 0 : parseInt(text) * SECONDS_IN[text.at(-1) as keyof typeof SECONDS_IN]));

const whole = (min: number, max: number) => {
  const rule = `must be a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, rule).transform(Number).pipe(z.number().min(min, rule).max(max, rule));
};

const port = whole(0, 65_535);
const ratio = z
  .string()
  .regex(/^(0(\.\d+)?|1(\.0+)?)$/, "must be a number from 0 to 1")
  .transform(Number);
const list = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));
const onOff = z.enum(["on", "off"], "must be on or off").transform((text) => text === "on");
const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http:// or https:// URL" });
const postgresUrl = z.string().regex(/^postgres(ql)?:\/\//, "must be a postgres:// URL");
const network = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], "must list addresses or CIDR ranges, or be none");
const proxies = list.transform((entries) => (entries.join() === "none" ? [] : entries)).pipe(z.array(network));
const origin = z
  .string()
  .regex(/^(\*|[a-z][a-z\d+.-]*:\/\/[^/]+)$/, "must list origins such as https://app.example, or *");

/** `NAME=URL`, or a bare URL for every subgraph that is not named. */
const subgraphUrl = z
  .string()
  .regex(
    /^([a-z]+=)?https?:\/\/[^/]+\/?$/,
    "must list entries such as http://subgraphs.internal:4001 or like=http://likes.internal:4001",
  )
  .transform((entry) => {
    const [, name = null, url = ""] = /^(?:([a-z]+)=)?(.*)$/.exec(entry)!;
    return { name, url };
  });

const timeZone = z.string().refine((name) => {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}, "must be an IANA time zone such as Asia/Seoul");

const weights = z
  .string()
  .regex(/^\d{1,4}\s*,\s*\d{1,4}\s*,\s*\d{1,4}$/, "must be three whole numbers, for a like, a commenter and a view")
  .transform((text) => {
    const [like = 0, commenter = 0, view = 0] = text.split(",").map(Number);
    return { like, commenter, view };
  });

const rateLimitFactor = z
  .string()
  .regex(/^(on|off|[1-9]\d{0,8})$/, "must be on, off, or a whole number to multiply every limit by")
  .transform((text) => (text === "on" ? 1 : text === "off" ? Infinity : Number(text)));

/** One core is left to PostgreSQL and Redis. Only Linux spreads a port's connections over processes. */
const defaultProcesses = process.platform === "linux" ? Math.max(1, Math.min(8, availableParallelism() - 1)) : 1;

/** Each setting's name in code, its variable, and how it is read. */
const SETTINGS = {
  host: ["HOST", z.string().prefault("127.0.0.1")],
  port: ["PORT", port.prefault("4000")],
  processes: ["HOTBOARD_PROCESSES", whole(1, 64).default(defaultProcesses)],
  publicUrl: ["HOTBOARD_PUBLIC_URL", httpUrl.transform((url) => new URL(url).origin).optional()],
  dataDir: ["HOTBOARD_DATA_DIR", z.string().prefault(".hotboard")],
  databaseUrl: ["DATABASE_URL", postgresUrl.optional()],
  databaseReplicaUrl: ["DATABASE_REPLICA_URL", postgresUrl.optional()],
  databasePoolSize: ["HOTBOARD_DATABASE_POOL", whole(4, 500).prefault("10")],
  redisUrl: [
    "REDIS_URL",
    z
      .string()
      .regex(
        /^rediss?(\+sentinel|\+cluster)?:\/\/|^\//,
        "must be a redis://, redis+sentinel:// or redis+cluster:// URL",
      )
      .optional(),
  ],
  openSearchUrl: ["OPENSEARCH_URL", httpUrl.optional()],
  subgraphUrls: ["HOTBOARD_SUBGRAPH_URLS", list.pipe(z.array(subgraphUrl)).prefault("")],
  secret: ["HOTBOARD_SECRET", z.string().min(32, "must have at least 32 characters").optional()],
  siteName: ["HOTBOARD_SITE_NAME", z.string().prefault("Hotboard")],
  timeZone: ["HOTBOARD_TIME_ZONE", timeZone.optional()],
  metricsPort: ["HOTBOARD_METRICS_PORT", port.optional()],
  otlpEndpoint: ["OTEL_EXPORTER_OTLP_ENDPOINT", httpUrl.optional()],
  traceRatio: ["HOTBOARD_TRACE_RATIO", ratio.prefault("1")],
  logLevel: ["HOTBOARD_LOG_LEVEL", z.enum(["debug", "info", "warn", "error", "silent"]).prefault("info")],
  trustedProxies: ["HOTBOARD_TRUSTED_PROXIES", proxies.prefault("127.0.0.1, ::1")],
  corsOrigins: ["HOTBOARD_CORS_ORIGINS", list.pipe(z.array(origin)).prefault("")],
  rateLimitFactor: ["HOTBOARD_RATE_LIMITS", rateLimitFactor.prefault("on")],
  cdnMaxAgeSeconds: ["HOTBOARD_CDN_MAX_AGE", seconds.prefault("0")],
  hotWeights: ["HOTBOARD_HOT_WEIGHTS", weights.prefault("30,20,1")],
  hotHalfLifeSeconds: ["HOTBOARD_HOT_HALF_LIFE", seconds.refine(Boolean, "must be above 0").prefault("12h")],
  viewWindowSeconds: ["HOTBOARD_VIEW_WINDOW", seconds.prefault("10m")],
  sessionSeconds: ["HOTBOARD_SESSION_LIFETIME", seconds.refine(Boolean, "must be above 0").prefault("30d")],
  passwordSignUp: ["HOTBOARD_PASSWORD_SIGN_UP", onOff.prefault("on")],
  jwtIssuer: ["HOTBOARD_JWT_ISSUER", z.string().optional()],
  jwtAudience: ["HOTBOARD_JWT_AUDIENCE", z.string().optional()],
  jwksUrl: ["HOTBOARD_JWKS_URL", httpUrl.optional()],
  imageHosts: ["HOTBOARD_IMAGE_HOSTS", list.pipe(z.array(z.hostname("must list host names"))).prefault("")],
  imagesPerDay: ["HOTBOARD_IMAGES_PER_DAY", whole(0, 100_000).prefault("100")],
} as const;

export type Settings = { [Name in keyof typeof SETTINGS]: z.output<(typeof SETTINGS)[Name][1]> };

export const settingVariables: string[] = Object.values(SETTINGS).map(([variable]) => variable);

/** An empty variable counts as unset. The message leaves the value out, since a URL may hold a password. */
export function readSettings(env: Record<string, string | undefined>): Settings {
  const entries = Object.entries(SETTINGS).map(([name, [variable, schema]]) => {
    const result = schema.safeParse(env[variable]?.trim() || undefined);
    if (result.success) return [name, result.data];
    throw new HotboardError("BAD_USER_INPUT", `${variable}: ${result.error.issues[0]?.message}.`);
  });
  return Object.fromEntries(entries) as Settings;
}
