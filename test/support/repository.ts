import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { filesBelow } from '../../src/core/walk.ts';
import { removeFolder } from '../../src/sandbox/folders.ts';
import { cleanUp } from './clean-up.ts';

/** A folder that is removed when the current test ends, or with the file if `beforeAll` made it. */
export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'test-')));
  // A program is slower to start, but it also removes what not even its owner may change.
  cleanUp(() => rm(folder, { recursive: true, force: true }).catch(() => removeFolder(folder)));
  return folder;
}

/** Writes `{path: content}` below the folder; null deletes. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    const target = join(folder, path);
    if (content === null) {
      rmSync(target, { recursive: true, force: true });
    } else {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, content);
    }
  }
}

const GIT_SETTINGS = [
  'user.name=Test',
  'user.email=test@example.com',
  'protocol.file.allow=always',
  'maintenance.auto=false',
];
const GIT_FLAGS = GIT_SETTINGS.flatMap((setting) => ['-c', setting]);

/** One script, since each start of a program from a worker costs more than git does. */
const COMMIT = `[ -e .git ] || git init --quiet --initial-branch=main
git add --all; git ${GIT_FLAGS.join(' ')} commit --quiet --allow-empty --message "$0"; git rev-parse HEAD`;

function outputOf(program, args, cwd) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export const git = (cwd, ...args) => outputOf('git', [...GIT_FLAGS, ...args], cwd);

/** A real repository on `main`, with the files as its first commit, `base`. */
export function makeRepository(files) {
  const root = join(temporaryFolder(), 'project');
  mkdirSync(root);
  const commit = (changes, message = 'Change') => {
    writeFiles(root, changes);
    return outputOf('sh', ['-ec', COMMIT, message], root);
  };
  return {
    root,
    base: commit(files, 'Start'),
    commit,
    write: (changes) => writeFiles(root, changes),
    git: (...args) => git(root, ...args),
  };
}

/** Every file below the folder with a hash of its content, `.git` included. */
export function fingerprint(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => lstatSync(join(folder, path)).isFile())
    .sort()
    .map(
      (path) =>
        `${path} ${createHash('sha1')
          .update(readFileSync(join(folder, path)))
          .digest('hex')}`,
    );
}

/** The text of each file below the folder, by its path. */
export async function textsBelow(folder) {
  const paths = (await filesBelow(folder)).map((path) => join(folder, path));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, 'utf8')]));
}
