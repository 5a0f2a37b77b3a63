/** Tells from a column's name whether it says who may read a row, and how to read its cells. */
import { isNoDate, parseUtcDate } from "../input/dates.ts";
import { restrictingPlugin } from "./membership-plugins.ts";
import { HIDING, readStatus, readYesOrNo, SHOWING, type Visibility, wordOf } from "./values.ts";

export interface VisibilityColumn {
  /** Undefined for a value that could mean either. */
  read(value: string): Visibility | undefined;
  /** A `status` may turn out to hold a post's progress instead, and a date may also be the post's own. */
  kind?: "status" | "date" | "password";
}

/** Parts of a name that leave its meaning alone, as in `is_post_hidden_yn`. */
const FILLER =
  /^(is|has|was|post|article|document|doc|content|entry|item|topic|thread|board|bbs|ntt|meta|flags?|flg|fl|yn|tf|chk|\p{ASCII})$/u;
/** After `visibility` these add nothing, but a `display_name` is no flag. */
const QUALIFIER = /(type|value|code|cd|name|level|mode|settings?|id)$/;
const KOREAN_FILLER = /^(게시글|게시물|댓글|글)(?=.)|(?<=.)(여부|유무|처리)$/g;
const JOINED_FILLER = /^(?:is|post)?(.+?)(?:yn|flag)?$/;
const TABLE_PREFIX = /^(?!no|un|can|by|ip|has)[a-z]{2,3}$/;
const ABOUT_A_PERSON = /^(user|author|owner|member|writer|account|creator|profile)\./i;
const TIME = /^(at|on|date|time|datetime|dt|ts|timestamp|utc|일|일시|일자|날짜|시간)$/;
const STATUS = /^(status|state|stat|sts|상태|상태값|상태코드)$/;
const AUDIENCE =
  /^(visibility|privacy|access|audience|permissions?|moderation|approval|publication|readers|공개(범위|설정|대상|구분)|(읽기|열람|접근|보기)?권한|잠금)$/;
const CATEGORY = /^(type|posttype|archetype|kind|scope|구분|유형|종류)$/;
const LIST_OF_FLAGS = /^(flags?|options?|attributes|옵션)$/;
const PASSWORD = /^(password|passwd|pwd|비밀번호|암호)$/;

const hiddenIf = (isHidden: boolean): Visibility => (isHidden ? "hidden" : "public");
const isDate = (value: string): boolean => /^(\d{4}\D+\d|\d{8}|\d\d?\D\d\d?\D\d)/.test(value);
const isHiddenKind = (value: string): boolean =>
  /^(privatemessage|whisper|revision)$/.test(wordOf(value)) || HIDING.has(wordOf(value));

function flag(yesHides: boolean): VisibilityColumn["read"] {
  return (value) => {
    const word = wordOf(value);
    const isSet = readYesOrNo(word);
    if (isSet !== undefined) return hiddenIf(isSet === yesHides);
    if (isNoDate(value)) return yesHides ? "public" : undefined;
    return isDate(value) ? time(yesHides)(value) : readStatus(word);
  };
}

/** `deleted_at` hides a row once it is set, and `published_at` until it has come. */
function time(hides: boolean): VisibilityColumn["read"] {
  return (value) => {
    if (isNoDate(value)) return hiddenIf(!hides);
    // Korean public bodies end a flag's name in `_at`.
    if (readYesOrNo(wordOf(value)) !== undefined) return flag(hides)(value);
    return /\d/.test(value) ? hiddenIf(hides || isToCome(value)) : undefined;
  };
}

function isToCome(date: string): boolean {
  try {
    // Its zone is not known here, and none is more than 14 hours ahead.
    return parseUtcDate(date)! > Date.now() + 14 * 3_600_000;
  } catch {
    return false;
  }
}

const status: VisibilityColumn["read"] = (value) => (value ? readStatus(wordOf(value)) : "public");

/** For a name such as `hide_score`, which may be about something else: a value that would hide the row is put to the user. */
const doubtful = (read: VisibilityColumn["read"]): VisibilityColumn => ({
  read: (value) => (value && read(value) === "hidden" ? undefined : "public"),
});

/** The tables of well-known programs. `keys` are all of the table's columns. */
function knownColumn(key: string, keys: string[]): VisibilityColumn["read"] | undefined {
  if (key === "wroption") return (value) => hiddenIf(value.includes("secret"));
  if (key === "poststatus" && keys.includes("postcontent")) return (value) => hiddenIf(!/^(publish)?$/.test(value));
  if (key === "postpassword") return (value) => hiddenIf(value !== "");
  if (key === "commentapproved") return (value) => hiddenIf(wordOf(value) !== "1");
  // Rhymix numbers a comment's status, and only 1 is public.
  if (key === "status" && keys.includes("commentsrl"))
    return (value) => (/^\d/.test(value) ? hiddenIf(wordOf(value) !== "1") : status(value));
  return undefined;
}

function partsOf(name: string): string[] {
  return name
    .normalize("NFKC")
    .replaceAll(/\p{Cf}|\(.*\)/gu, "")
    .replaceAll(/(?<=\p{Ll})(?=\p{Lu})|(?<=[가-힣])(?=[a-z])/gu, " ")
    .toLowerCase()
    .replaceAll(/(?<=[가-힣]) +(?=[가-힣])/g, "")
    .replace(/(?<=[가-힣]{2})(?=(상태|일|일시|일자|날짜|시간)$)/, " ")
    .split(/[^\p{L}\p{N}]+/u)
    .map((part) => part.replaceAll(KOREAN_FILLER, ""))
    .filter((part) => part && !FILLER.test(part) && !/^(게시글|게시물|댓글|여부|유무)$/.test(part));
}

function columnNamed(parts: string[]): VisibilityColumn | undefined {
  const word = JOINED_FILLER.exec(parts.join(""))?.[1] ?? "";
  if (HIDING.has(word) || SHOWING.has(word)) return { read: flag(HIDING.has(word)) };
  if (STATUS.test(word.replace(QUALIFIER, ""))) return { read: status, kind: "status" };
  if (AUDIENCE.test(word.replace(QUALIFIER, ""))) return { read: status };
  const [, stem = "", ending = ""] =
    parts.length > 1 ? ["", parts.slice(0, -1).join(""), parts.at(-1)] : (/^(.+?)(at|date|status)$/.exec(word) ?? []);
  if (STATUS.test(ending) && (HIDING.has(stem) || SHOWING.has(stem) || AUDIENCE.test(stem))) return columnNamed([stem]);
  if (TIME.test(ending) && HIDING.has(stem)) return { read: time(true) };
  return TIME.test(ending) && /^(published|발행)$/.test(stem) ? { read: time(false), kind: "date" } : undefined;
}

/** `key` is the name as `columnKey` gives it, and `keys` are all of the table's. */
export function visibilityColumn(name: string, key: string, keys: string[]): VisibilityColumn | undefined {
  const known = knownColumn(key, keys);
  if (known) return { read: known };
  if (ABOUT_A_PERSON.test(name)) return undefined;
  if (/^(useyn|useat|viewyn)$/.test(key)) return { read: flag(false) };
  if (PASSWORD.test(key)) return { read: (value) => (value ? undefined : "public"), kind: "password" };
  if (CATEGORY.test(key)) return doubtful((value) => hiddenIf(isHiddenKind(value)));
  if (LIST_OF_FLAGS.test(key))
    return doubtful((value) => hiddenIf([value, ...value.split(/[\s,;|"'[\]{}]+/)].some(isHiddenKind)));
  const parts = partsOf(name);
  const column = columnNamed(parts) ?? (TABLE_PREFIX.test(parts[0] ?? "") ? columnNamed(parts.slice(1)) : undefined);
  if (column) return column;
  const metaKey = name.trim().replace(/^meta[.:] ?/i, "");
  if (restrictingPlugin(metaKey, "1")) return { read: (value) => hiddenIf(!!restrictingPlugin(metaKey, value)) };
  if (parts.some((part) => HIDING.has(part)))
    return doubtful((value) => (isDate(value) ? "hidden" : flag(true)(value)));
  if (/(count|cnt|num|order|id|name|수)$/.test(key)) return undefined;
  if (parts.some((part) => SHOWING.has(part)))
    return doubtful((value) => (isDate(value) ? "public" : flag(false)(value)));
  return parts.some((part) => STATUS.test(part) || AUDIENCE.test(part)) ? doubtful(status) : undefined;
}
