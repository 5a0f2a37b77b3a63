/** One language's corner of the demo. All of its text is fiction, written for the demo by a language model. */
export interface Community {
  boards: { slug: string; name: string; description: string }[];
  handles: string[];
  posts: Post[];
  /** Makes one more everyday post. There are hundreds of them. */
  improvise(): Post;
  /** Comments that suit any post. */
  reactions: string[];
}

export interface Post {
  board: string;
  title: string;
  body: string;
  /** In reading order. Each leading `>` makes a comment one level deeper. */
  comments?: string[];
}

export const upTo = (limit: number): number => Math.floor(Math.random() * limit);

export const anyOf = <Item>(items: readonly Item[]): Item => items[upTo(items.length)]!;
