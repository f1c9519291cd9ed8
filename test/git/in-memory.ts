// Commits that are held in memory, for tests of what is decided from their files. They have no links, no binary files
// and no renames: a test of those, or of git's own searches, makes a real repository.
import { isWithin } from '../../src/core/paths.ts';

/** The files after `{path: content}` is written over them. Null deletes a file or a folder. */
export function edited(files, changes) {
  const entries = new Map(Object.entries(files));
  for (const [path, content] of Object.entries(changes)) {
    for (const old of entries.keys()) if (isWithin(path, old)) entries.delete(old);
    if (content !== null) entries.set(path, content);
  }
  return Object.fromEntries(entries);
}

/** Answers as a `CommitTree` of these files does. */
export function treeOf(files) {
  const paths = Object.keys(files).sort();
  const lines = paths.flatMap((path) => files[path].split('\n').map((text) => ({ path, text })));
  const wholeWord = (word) => new RegExp(`(?<!\\w)${word.replace(/\W/g, '\\$&')}(?!\\w)`);
  const linesWith = (words) => lines.filter(({ text }) => words.some((word) => wholeWord(word).test(text)));
  return {
    list: async () => paths,
    read: async (path) => files[path] ?? null,
    objectAt: async (path) => files[path],
    links: async () => [],
    linesWith: async (words) => linesWith(words),
    filesWith: async (words) => [...new Set(linesWith(words).map(({ path }) => path))],
    matchesOf: async (pattern, extensions) =>
      lines
        .filter(({ path }) => extensions.some((end) => path.endsWith(`.${end}`)))
        .flatMap(({ path, text }) => text.match(new RegExp(pattern, 'g'))?.map((text) => ({ path, text })) ?? []),
  };
}

/** A repository with head checked out, its revisions, and the changed files. With no `change`, it has one commit. */
export function inMemory(files, change) {
  const base = edited({}, files);
  const commits = { base, head: edited(base, change ?? {}) };
  const revisions = { base: 'base', head: change ? 'head' : 'base', policy: null, uncommitted: false };
  const trees = { base: treeOf(commits.base), head: treeOf(commits.head) };
  const repository = {
    root: '/project',
    find: async () => revisions.head,
    tree: (commit) => trees[commit],
    treeId: async (commit) => JSON.stringify(commits[commit]),
  };
  return { repository, revisions, files: change && differences(commits) };
}

function differences({ base, head }) {
  const statusOf = (path) => (path in base ? (path in head ? 'modified' : 'deleted') : 'added');
  return Object.keys({ ...base, ...head })
    .filter((path) => base[path] !== head[path])
    .sort()
    .map((path) => ({ path, basePath: path, status: statusOf(path), kind: 'text' }));
}
