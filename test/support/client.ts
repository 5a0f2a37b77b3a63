export const BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";

/** Someone using the API over HTTP: a guest, or a user with a token. */
export class Client {
  url: string;
  id?: string;
  name?: string;
  token?: string;
  headers: Record<string, string>;

  constructor(url, { id, name, token, headers = {} }: Partial<Client> = {}) {
    Object.assign(this, { url, id, name, token, headers });
  }

  /** The same person, at another gateway. */
  at(gateway) {
    return new Client(gateway.url, this);
  }

  fetch(path, init: RequestInit = {}) {
    const headers = {
      "user-agent": BROWSER,
      ...(this.token && { authorization: `Bearer ${this.token}` }),
      ...this.headers,
    };
    return fetch(this.url + path, { ...init, headers: { ...headers, ...init.headers } });
  }

  /** The whole result, errors and all. */
  async send(query, variables = {}) {
    const response = await this.fetch("/graphql", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ query, variables }),
    });
    return response.json();
  }

  /** The data of a result that must be clean. */
  async run(query, variables = {}) {
    const { data, errors, extensions } = await this.send(query, variables);
    if (errors || extensions?.valueCompletion) throw new Error(JSON.stringify(errors ?? extensions));
    return data;
  }

  /** The first error of a result that must have one: its message, code and field. */
  async failure(query, variables = {}) {
    const { data, errors } = await this.send(query, variables);
    if (!errors) throw new Error(`Expected an error, got ${JSON.stringify(data)}`);
    return { message: errors[0].message, ...errors[0].extensions };
  }

  /** Returns a client for that user. */
  async signIn(name, password) {
    const { signIn } = await this.run(
      "mutation ($name: String!, $password: String!) { signIn(name: $name, password: $password) { token user { id } } }",
      { name, password },
    );
    return new Client(this.url, { ...this, id: signIn.user.id, name, token: signIn.token });
  }

  /** Returns the article's id. */
  async post(input = {}) {
    const { createArticle } = await this.run(
      "mutation ($input: CreateArticleInput!) { createArticle(input: $input) { id } }",
      { input: { board: "general", title: "A title", body: "A body.", ...input } },
    );
    return createArticle.id;
  }

  /** Returns the comment's id. */
  async comment(articleId, input = {}) {
    const { createComment } = await this.run(
      "mutation ($input: CreateCommentInput!) { createComment(input: $input) { id } }",
      { input: { articleId, body: "A comment.", ...input } },
    );
    return createComment.id;
  }

  async like(id, liked = true) {
    await this.run("mutation ($id: ID!, $liked: Boolean!) { setArticleLike(id: $id, liked: $liked) { id } }", {
      id,
      liked,
    });
  }

  /** Returns whether the view counted. */
  async view(id) {
    const { recordView } = await this.run("mutation ($id: ID!) { recordView(articleId: $id) { counted } }", { id });
    return recordView.counted;
  }
}
