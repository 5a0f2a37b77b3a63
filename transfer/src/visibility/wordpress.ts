import { quote } from "@hotboard/core";
import { textOf, type XmlElement } from "../input/xml.ts";
import { pluginWithUnexportedRules, restrictingPlugin, restrictsPartOf } from "./membership-plugins.ts";

interface Term {
  id: string;
  parent: string;
  plugin: string | undefined;
}

const TERMS: Record<string, [taxonomy: string, slug: string, parent: string] | undefined> = {
  "wp:category": ["category", "wp:category_nicename", "wp:category_parent"],
  "wp:tag": ["post_tag", "wp:tag_slug", "wp:tag_parent"],
  "wp:term": ["", "wp:term_slug", "wp:term_parent"],
};

const metaOf = (element: XmlElement): [key: string, value: string][] =>
  element.children
    .filter(({ name }) => /^wp:(post|term|comment)meta$/.test(name))
    .map((meta) => [textOf(meta, "wp:meta_key"), textOf(meta, "wp:meta_value")]);

/** The plugin that restricts a post, a comment or a category by its own meta. */
export const pluginRestricting = (element: XmlElement): string | undefined =>
  metaOf(element)
    .map(([key, value]) => restrictingPlugin(key, value))
    .find(Boolean);

/** Who may read a blog's posts, as far as its export says. */
export class BlogVisibility {
  /** A plugin that may restrict posts by rules that cannot be read here. */
  unreadPlugin: string | undefined;
  /** By taxonomy and slug. */
  readonly #terms = new Map<string, Term>();
  /** What MemberPress's rules cover: `all`, `post:ID` or `term:ID`. */
  readonly #covered = new Set<string>();

  /** Rules and categories may come after the posts that they cover, so every element is seen here first. */
  learn(element: XmlElement): void {
    const fields = TERMS[element.name];
    if (fields) {
      const taxonomy = fields[0] || textOf(element, "wp:term_taxonomy");
      const [id, parent] = [textOf(element, "wp:term_id"), `${taxonomy}:${textOf(element, fields[2])}`];
      const key = `${taxonomy}:${textOf(element, fields[1])}`;
      this.#terms.set(key, { id, parent, plugin: pluginRestricting(element) ?? this.#terms.get(key)?.plugin });
    }
    const type = textOf(element, "wp:post_type");
    if (type === "post" || textOf(element, "wp:status") !== "publish") return;
    if (type === "memberpressrule") this.#learnRule(new Map(metaOf(element)));
    this.unreadPlugin ??= pluginWithUnexportedRules(type === "page" ? textOf(element, "content:encoded") : type);
  }

  #learnRule(meta: Map<string, string>): void {
    const [type = "", content = ""] = [meta.get("_mepr_rules_type"), meta.get("_mepr_rules_content")];
    const isKnownTerm = this.#terms.values().some(({ id }) => id === content);
    if (type.startsWith("single_")) this.#covered.add(`post:${content}`);
    else if (/^(category|tag|tax_.*)$/.test(type) && isKnownTerm) this.#covered.add(`term:${content}`);
    else if (/^all(_posts)?$/.test(type)) this.#covered.add("all");
    else if (!/^(partial|parent_.*|all_(?!tax_).*)$/.test(type)) this.unreadPlugin ??= "MemberPress";
  }

  /** Why a guest could not read all of this post or page, if they could not. */
  reasonToHide(item: XmlElement): string | undefined {
    const status = textOf(item, "wp:status");
    if (status !== "publish") return `its status is ${status ? quote(status) : "missing"}, not "publish"`;
    if (textOf(item, "wp:post_password")) return "protected by a password";
    const isCovered = this.#covered.has("all") || this.#covered.has(`post:${textOf(item, "wp:post_id")}`);
    const plugin = isCovered ? "MemberPress" : (pluginRestricting(item) ?? this.#pluginOfTerms(item));
    if (plugin) return `restricted to members by ${plugin}`;
    return restrictsPartOf(textOf(item, "content:encoded")) ? "part of it is for members only" : undefined;
  }

  #pluginOfTerms(item: XmlElement): string | undefined {
    const keys = new Set(
      item.children
        .filter(({ name }) => name === "category")
        .map(({ attributes }) => `${attributes.domain}:${attributes.nicename}`),
    );
    // The set grows by each term's parent.
    for (const key of keys) {
      const term = this.#terms.get(key);
      if (!term) continue;
      if (term.plugin || this.#covered.has(`term:${term.id}`)) return term.plugin ?? "MemberPress";
      keys.add(term.parent);
    }
    return undefined;
  }
}
