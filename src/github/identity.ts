import { type Client, httpStatusOf } from './client.ts';
import type { Log } from './log.ts';

const WORKFLOW_TOKEN_LOGIN = 'github-actions[bot]';

/** A comment or an issue. */
export interface Post {
  body?: string | null;
  user: { login: string; type?: string } | null;
}

/** Who the token is. Anyone can copy a marker, so a post is Refuter's only if this account wrote it. */
export class Identity {
  readonly #client: Client;
  readonly #log: Log;
  #login: Promise<string | undefined> | undefined;

  constructor(client: Client, log: Log) {
    this.#client = client;
    this.#log = log;
  }

  /** REST does not tell an app its own name, except as the creator of something that it made. */
  learn(login: string | undefined): void {
    if (login) this.#login = Promise.resolve(login);
  }

  async wrote(post: Post): Promise<boolean> {
    return post.user?.login === ((await this.#known()) ?? WORKFLOW_TOKEN_LOGIN);
  }

  /**
   * The post to edit in place. An app that has not learnt its name takes a bot's post with the marker, rather than
   * adding another on every run. Ask `wrote` before believing what it says.
   */
  async find<Found extends Post>(posts: Found[], marker: string): Promise<Found | undefined> {
    const marked = posts.filter(({ body }) => body?.startsWith(marker));
    for (const post of marked) if (await this.wrote(post)) return post;
    return marked.length > 0 && !(await this.#known()) ? marked.find(({ user }) => user?.type === 'Bot') : undefined;
  }

  #known(): Promise<string | undefined> {
    this.#login ??= this.#log.attempt("learn the token's account", async () => {
      try {
        return (await this.#client.persist(() => this.#client.rest.users.getAuthenticated())).data.login;
      } catch (error) {
        // This is what the workflow's token and an app's always get.
        if (httpStatusOf(error) === 403) return undefined;
        throw error;
      }
    });
    return this.#login;
  }
}
