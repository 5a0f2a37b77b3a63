/** Decides which rows of a table the source hid. Where it cannot tell, it stops the import. */
import { quote } from "@hotboard/core";
import { FileFault } from "../entries.ts";
import { columnKey } from "../input/column-key.ts";
import type { TableRow } from "../input/table-row.ts";
import { type VisibilityColumn, visibilityColumn } from "./columns.ts";
import { restrictsPartOf } from "./membership-plugins.ts";
import { isProgress, type Visibility, wordOf } from "./values.ts";

/** Each is `COLUMN=VALUE`, or `COLUMN` for every value that no other option names. */
export interface VisibilityOptions {
  public?: string[];
  hidden?: string[];
  only?: string[];
}

interface Column extends VisibilityColumn {
  name: string;
  key: string;
  /** A column has few values as a rule, and each is read once. */
  known: Map<string, Visibility | undefined>;
  /** For a `status`: whether it has held words about progress, and about visibility, and the first of neither kind. */
  hasProgress?: boolean;
  hasVisibility?: boolean;
  unread?: FileFault;
}

const MAX_KNOWN_VALUES = 200;

export class RowVisibility {
  readonly #rules: { column: string; value: string | undefined; visibility: Visibility }[];
  readonly #only: string[];
  readonly #mapped: string[];
  #columns: Column[] = [];
  #firstShown: number | undefined;

  /** `mapped` are the keys of the columns that fields are read from. */
  constructor(options: VisibilityOptions, mapped: string[]) {
    this.#mapped = mapped;
    this.#only = (options.only ?? []).map((pair) => columnKey(pair.split("=")[0]!));
    this.#rules = (["hidden", "public"] as const).flatMap((visibility) =>
      (options[visibility] ?? []).map((rule) => {
        const [column, value] = rule.split(/=(.*)/s);
        return { column: column!, value: value && wordOf(value), visibility };
      }),
    );
  }

  /** JSON Lines names more columns as it goes. */
  setColumns(own: string[]): void {
    const ownKeys = own.map(columnKey);
    const names = [...own, ...this.#rules.map(({ column }) => column)];
    for (const name of names) {
      const key = columnKey(name);
      const column = this.#columns.some((other) => other.key === key) ? undefined : this.#describe(name, key, ownKeys);
      if (!column) continue;
      this.#columns.push(column);
      if (this.#firstShown && column.read("") !== "public") throw unreadable(column, this.#firstShown, "");
    }
    // Beside a column that marks secrets, a password is the one with which a guest edits their post.
    if (
      this.#columns.some(({ key }) => /secret|private|public|비밀글|공개|^wroption$/.test(key)) ||
      ownKeys.includes("documentsrl")
    )
      this.#columns = this.#columns.filter(({ kind }) => kind !== "password");
  }

  #describe(name: string, key: string, keys: string[]): Column | undefined {
    const found = visibilityColumn(name, key, keys);
    const usual = this.#mapped.includes(key) && found?.kind !== "date" ? undefined : found;
    const rules = this.#rules.filter(({ column }) => columnKey(column) === key);
    if (!usual && rules.length === 0) return undefined;
    const ruleFor = (word?: string): Visibility | undefined => rules.find(({ value }) => value === word)?.visibility;
    // A value that --only picks has been looked at. Naming a column's public values says that it has others.
    const otherwise = this.#only.includes(key) || (!usual && rules.every(({ visibility }) => visibility === "hidden"));
    const read = (value: string): Visibility | undefined =>
      ruleFor(wordOf(value)) ?? ruleFor() ?? usual?.read(value) ?? (otherwise ? "public" : undefined);
    return {
      name: name.trim(),
      key,
      read,
      kind: rules.length > 0 && usual?.kind === "password" ? undefined : usual?.kind,
      known: new Map(),
    };
  }

  /** Why the row stays out, if it does. */
  reasonToHide(row: TableRow): string | undefined {
    let doubts: [Column, string][] | undefined;
    for (const column of this.#columns) {
      const value = row.cell(column.key)?.trim() ?? "";
      const visibility = column.known.has(value) ? column.known.get(value) : column.read(value);
      if (column.known.size < MAX_KNOWN_VALUES) column.known.set(value, visibility);
      if (visibility && value && !/^open$/i.test(value)) column.hasVisibility = true;
      if (visibility === "hidden") return `its "${column.name}" marks it as hidden`;
      if (!visibility) (doubts ??= []).push([column, value]);
    }
    if (restrictsPartOf(row.cell("postcontent") ?? "")) return "part of it is for members only";
    for (const [column, value] of doubts ?? []) {
      const isWord = column.kind === "status" && /^(\p{L}{3,}|[가-힣]{2})$/u.test(wordOf(value));
      if (!isWord) throw unreadable(column, row.row, value);
      if (isProgress(wordOf(value))) column.hasProgress = true;
      else column.unread ??= unreadable(column, row.row, value);
    }
    this.#firstShown ??= row.row;
    return undefined;
  }

  /** An unknown status passes only in a column that proves to be about progress alone. */
  finish(names: string[]): void {
    const absent = this.#rules.find(({ column }) => !names.some((name) => columnKey(name) === columnKey(column)));
    if (absent) throw new FileFault(`--${absent.visibility}: there is no column ${quote(absent.column)}.`);
    for (const { unread, hasProgress, hasVisibility } of this.#columns)
      if (unread && (hasVisibility || !hasProgress)) throw unread;
  }
}

const shellWord = (text: string): string =>
  /^[\p{L}\p{N}_.=-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

function unreadable({ name, kind }: Column, row: number, value: string): FileFault {
  const column = shellWord(name);
  if (kind === "password") {
    return new FileFault(
      `Row ${row} has a password in the column ${quote(name)}. If readers needed it, add --hidden ${column} --public ${shellWord(`${name}=`)}; if it was only for editing, --public ${column}.`,
    );
  }
  const pair = value.length <= 40 && !/\p{Cc}/u.test(value) ? shellWord(`${name}=${value}`) : `${column}=VALUE`;
  return new FileFault(
    `Row ${row}: the column ${quote(name)} may say who can read a post, and it is not plain what ${value ? quote(value) : "an empty value"} means. Add --hidden ${pair} to skip such rows, --public ${pair} to import them, or --public ${column} if the column hides nothing.`,
  );
}
