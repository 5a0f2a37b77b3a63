import { basename } from "node:path";
import { SaxesParser } from "saxes";
import { FileFault } from "../entries.ts";
import { characterOf } from "../markup/entities.ts";
import { readText, type TextFile } from "./text.ts";

export interface XmlElement {
  /** With its prefix, as written. */
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
  /** The line that it starts on. */
  row: number;
}

/** Exporters copy control characters out of posts, and put blank lines before the declaration. Neither loses anything. */
const HARMLESS = /disallowed character\.|malformed character entity|XML declaration must be at the start/;

/** HTML's named characters, which exporters use too. A document's own entities are never expanded, so none can name a file. */
const ENTITIES = new Proxy<Record<string, string>>(
  { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" },
  {
    get(known, name: string) {
      if (Object.hasOwn(known, name)) return known[name];
      return /^\w+$/.test(name) ? characterOf(`&${name};`) : undefined;
    },
  },
);

/** Stands for an `&` that starts no reference while the parser reads. Unicode keeps this code for such use. */
const AMPERSAND = "\uFDD0";
const restore = (text: string): string => text.replaceAll(AMPERSAND, "&");

/** Exporters leave `&` unescaped in titles and addresses, and the parser would read on to the next `;`, wherever it is. */
async function* readGuardedText(file: TextFile): AsyncGenerator<string> {
  const guard = (text: string): string => text.replaceAll(/&(?!#?\w{1,32};)/g, AMPERSAND);
  let held = "";
  for await (const piece of readText(file)) {
    const text = held + piece;
    held = /&#?\w*$/.exec(text.slice(-34))?.[0] ?? "";
    yield guard(text.slice(0, text.length - held.length));
  }
  yield guard(held);
}

/** Streams the elements that lie directly inside `path`, such as `["rss", "channel"]`, each whole. */
export async function* readElements(file: TextFile, path: string[]): AsyncGenerator<XmlElement[]> {
  const name = basename(file.path);
  const parser = new SaxesParser();
  parser.ENTITIES = ENTITIES;
  const open: XmlElement[] = [];
  let complete: XmlElement[] = [];
  let row = 1;
  let hasEnded = false;

  parser.on("error", ({ message }) => {
    if (HARMLESS.test(message)) return;
    const fault = hasEnded ? "is truncated" : "is not well-formed XML";
    throw new FileFault(`${name} ${fault}: line ${parser.line}: ${message.replace(/^\d+:\d+: /, "")}`);
  });
  parser.on("opentagstart", () => void (row = parser.line));
  parser.on("opentag", (tag) => {
    if (open.length === 0 && tag.name.toLowerCase() !== path[0]) {
      throw new FileFault(`${name} is in another format: it starts with <${tag.name}>, not <${path[0]}>.`);
    }
    const { attributes } = tag;
    for (const key in attributes) attributes[key] = restore(attributes[key]!);
    const element = { name: tag.name, attributes, children: [], text: "", row };
    if (open.length > path.length) open.at(-1)!.children.push(element);
    open.push(element);
  });
  const addText = (text: string): void => void (open.length > path.length && (open.at(-1)!.text += restore(text)));
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    const element = open.pop()!;
    if (open.length === path.length) complete.push(element);
  });

  for await (const text of readGuardedText(file)) {
    parser.write(text);
    yield complete;
    complete = [];
  }
  hasEnded = true;
  parser.close();
}

export function childOf(element: XmlElement | undefined, name: string): XmlElement | undefined {
  return element?.children.find((child) => child.name === name);
}

/** Empty where there is no such child. */
export function textOf(element: XmlElement | undefined, name: string): string {
  return childOf(element, name)?.text.trim() ?? "";
}
