import { quote } from "@hotboard/core";
import { FileFault } from "../entries.ts";
import { columnKey } from "../input/column-key.ts";

export const FIELDS = [
  "id",
  "url",
  "title",
  "body",
  "author",
  "authorId",
  "createdAt",
  "likes",
  "views",
  "articleId",
  "parentId",
] as const;

export type Field = (typeof FIELDS)[number];

/** The column that `--map` gives each field. An empty name says that there is none. */
export type ColumnMap = Partial<Record<Field, string>>;

export function parseMap(text = ""): ColumnMap {
  const map: ColumnMap = {};
  // A comma that no `field=` follows is part of a column's name.
  for (const pair of text.split(/,(?=[^,=]*=|\s*$)/).filter((one) => one.trim())) {
    const [name, column] = splitPair("--map", pair);
    const field = FIELDS.find((one) => columnKey(one) === columnKey(name));
    if (!field) throw new FileFault(`--map: ${quote(name)} is not a field. The fields are ${FIELDS.join(", ")}.`);
    if (field in map) throw new FileFault(`--map names ${field} twice.`);
    map[field] = column;
  }
  return map;
}

export function splitPair(option: string, pair: string): [string, string] {
  const at = pair.indexOf("=");
  if (at < 1) throw new FileFault(`${option} takes NAME=VALUE; received ${quote(pair)}.`);
  return [pair.slice(0, at).trim(), pair.slice(at + 1).trim()];
}

/** The key of each field's column: the one in the map, or else the field's own name unless the map uses that. */
export function columnKeys(map: ColumnMap): Partial<Record<Field, string>> {
  const mapped = new Set(Object.values(map).map(columnKey));
  const pairs = FIELDS.map((field) => [field, map[field] ?? (mapped.has(columnKey(field)) ? "" : field)] as const);
  return Object.fromEntries(pairs.filter(([, column]) => column).map(([field, column]) => [field, columnKey(column)]));
}

/** Refuses columns that would import as something other than the user meant. Returns the names that are not used. */
export function checkColumns(map: ColumnMap, names: string[]): string[] {
  const keys = columnKeys(map);
  const present = new Set(names.map(columnKey));
  const has = (field: Field): boolean => present.has(keys[field] ?? "\0");
  const refuse = (problem: string): never => {
    throw new FileFault(`${problem} The columns are ${names.slice(0, 60).map(quote).join(", ")}.`);
  };
  const unused = names.filter((name) => name.trim() && !Object.values(keys).includes(columnKey(name)));

  for (const field of FIELDS) if (map[field] && !has(field)) refuse(`--map: there is no column ${quote(map[field])}.`);
  if (!has("body") && (!has("title") || has("articleId") || (unused.length > 0 && Object.keys(map).length === 0))) {
    refuse('No column is named "body". Say which is which with --map title=COLUMN,body=COLUMN.');
  }
  if (has("articleId") && has("title") && !map.articleId) {
    refuse(
      "These rows could be articles or comments. Map articleId=COLUMN for comments, or articleId= with no column for articles.",
    );
  }
  if (has("parentId") && !has("articleId")) {
    refuse(
      "These rows name a parent but no article. Map articleId=COLUMN for comments, or parentId= with no column for articles.",
    );
  }
  return unused;
}
