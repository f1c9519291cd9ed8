import { existsSync, mkdtempSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { explainFullDisk } from '../core/paths.ts';
import type { Environment } from '../core/settings/settings.ts';
import { blobReader, type ReadBlob } from './blobs.ts';
import { CommitTree } from './commit-tree.ts';
import { entriesOf, orNull } from './run-git.ts';
import { authorizationHeader, createStore, type Store } from './store.ts';
import { openWorkspace, type Workspace } from './workspace.ts';

export interface Remote {
  url: string;
  token?: string;
}

export interface Commit {
  commit: string;
  parents: string[];
  message: string;
}

/** The depth that git takes to mean all history. Unlike `--unshallow`, it also works in a complete clone. */
const WHOLE_HISTORY = 2147483647;

/** The commits of the user's clone, and those that Refuter adds to its private store. */
export class Repository {
  readonly workspace: Workspace;
  readonly store: Store;
  readonly #trees = new Map<string, CommitTree>();
  readonly #readBlob: ReadBlob;
  #authorized?: Required<Remote>;

  private constructor(workspace: Workspace, store: Store) {
    this.workspace = workspace;
    this.store = store;
    this.#readBlob = blobReader(store);
  }

  static async open(
    cwd: string,
    scratch: string,
    env: Environment,
    sourceExtensions: string[] = [],
  ): Promise<Repository> {
    const workspace = await openWorkspace(cwd, env);
    try {
      return new Repository(workspace, createStore(workspace, mkdtempSync(join(scratch, 'git-')), sourceExtensions));
    } catch (error) {
      return explainFullDisk(error);
    }
  }

  /**
   * Lets git fetch what the checkout lacks from the URL's server: the files of a sparse or filtered checkout, a
   * submodule's commit, or content in Git LFS. The token goes to no other server.
   */
  authorize(url: string, token: string | undefined): void {
    if (!token || !/^https?:/.test(url)) return;
    this.#authorized = { url, token };
    this.store.authorize(url, token);
  }

  /** Null unless the workspace has checked it out. */
  async openSubmodule(path: string): Promise<Repository | null> {
    const root = join(this.root, path);
    if (!existsSync(join(root, '.git'))) return null;
    const submodule = await Repository.open(root, dirname(this.store.folder), this.workspace.env);
    if (this.#authorized) submodule.authorize(this.#authorized.url, this.#authorized.token);
    return submodule;
  }

  get root(): string {
    return this.workspace.root;
  }

  get isShallow(): boolean {
    return existsSync(join(this.store.folder, 'shallow'));
  }

  async originUrl(): Promise<string | null> {
    return this.workspace.config.findLast(([key]) => key === 'remote.origin.url')?.[1] ?? null;
  }

  /** The commit that one of the user's names means, if any. */
  async find(ref: string): Promise<string | null> {
    // A partial clone would otherwise fetch a commit that it lacks, into the user's own objects.
    const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: join(this.store.folder, 'objects'), GIT_NO_LAZY_FETCH: '1' };
    const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`];
    return ref.startsWith('-') ? null : this.workspace.git(args, { env }).then((sha) => sha.trim(), orNull);
  }

  async resolve(ref: string): Promise<string> {
    const commit = await this.find(ref);
    if (commit) return commit;
    if (ref === 'HEAD') throw new UsageError('This repository has no commit yet. Make one first.');
    throw new UsageError(`There is no commit "${ref}" in this repository. Check the name, or fetch it first.`);
  }

  async has(commit: string): Promise<boolean> {
    return (await this.find(commit)) !== null;
  }

  /** Read from the commit itself, which still names its parents where a shallow clone's history ends. */
  async parents(commit: string): Promise<string[]> {
    const [headers = ''] = (await this.store.git(['cat-file', 'commit', commit])).split('\n\n', 1);
    return headers.match(/(?<=^parent )\w+$/gm) ?? [];
  }

  mergeBase(one: string, other: string): Promise<string | null> {
    return this.store.git(['merge-base', one, other]).then((sha) => sha.trim(), orNull);
  }

  tree(commit: string): CommitTree {
    const tree = this.#trees.get(commit) ?? new CommitTree(this.store, this.#readBlob, commit);
    this.#trees.set(commit, tree);
    return tree;
  }

  /** Equal for two commits that hold the same files. */
  async treeId(commit: string): Promise<string> {
    return (await this.store.git(['rev-parse', `${commit}^{tree}`])).trim();
  }

  /** Every path at which the two commits differ. A file that moved gives both of its names. */
  async changedPaths(base: string, head: string): Promise<string[]> {
    return entriesOf(await this.store.git(['diff-tree', '-r', '-z', '--name-only', base, head]));
  }

  /** The messages of the commits that head adds to base, oldest first. */
  async messages(base: string, head: string): Promise<string[]> {
    const log = await this.store.git(['log', '-z', '--reverse', '--no-merges', '--format=%B', `${base}..${head}`]);
    return entriesOf(log)
      .map((message) => message.trim())
      .filter(Boolean);
  }

  /** The branch's own line of commits, newest first. */
  async history(head: string, count: number): Promise<Commit[]> {
    const log = await this.store.git(['log', '-z', '--first-parent', `-${count}`, '--format=%H %P%n%B', head]);
    return entriesOf(log).map((entry) => {
      const [hashes = '', ...message] = entry.split('\n');
      const [commit = '', ...parents] = hashes.trim().split(' ');
      return { commit, parents, message: message.join('\n').trim() };
    });
  }

  /** Fetches into the private store. With no depth, it fetches the whole history. */
  async fetch({ url, token }: Remote, refOrCommit: string, depth?: number): Promise<string> {
    const ref = `refs/fetched/${crypto.randomUUID()}`;
    const header = `http.${url}.extraheader`;
    const deepen = depth || this.isShallow ? [`--depth=${depth ?? WHOLE_HISTORY}`] : [];
    // The empty value drops the header that actions/checkout left: GitHub refuses a request with two.
    const authorization: [string, string][] = [
      [header, ''],
      [header, authorizationHeader(token ?? '')],
    ];
    await this.store.git(['fetch', '--no-tags', '--no-auto-gc', ...deepen, '--', url, `${refOrCommit}:${ref}`], {
      cwd: this.root,
      config: token && /^https?:/.test(url) ? authorization : [],
    });
    return (await this.store.git(['rev-parse', '--verify', `${ref}^{commit}`])).trim();
  }
}
