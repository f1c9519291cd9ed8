import { type SimpleGit, simpleGit } from 'simple-git';
import { Unfinished } from '../core/errors.ts';
import { explainFullDisk } from '../core/paths.ts';
import type { Environment } from '../core/settings/settings.ts';

export interface GitOptions {
  cwd: string;
  /** The whole environment. */
  env: Environment;
  config?: [key: string, value: string][];
  input?: Buffer | string;
  /** Past this much output git is stopped, and the call throws `too-large` with the message. */
  limit?: { bytes: number; message: string };
}

class GitFailure extends Error {}

const REACHES_GIT =
  /^(PATH|HOME|GITHUB_WORKSPACE|XDG_CONFIG_HOME|SSH_AUTH_SOCK|SSL_CERT_(FILE|DIR)|GIT_SSL_CA(INFO|PATH)|GIT_CONFIG_(GLOBAL|SYSTEM)|(HTTPS?|ALL|NO)_PROXY)$/i;

/** What git needs of the user's environment. Keys and tokens stay out of it, and so out of its filters and helpers. */
export function gitEnvironment(env: Environment): Environment {
  const kept = Object.entries(env).filter(([name, value]) => REACHES_GIT.test(name) && value !== undefined);
  return { ...Object.fromEntries(kept), LC_ALL: 'C', GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0' };
}

export function runGit(args: string[], options: GitOptions): Promise<string> {
  return callGit(args[0] ?? '', options, (git) => git.raw(args));
}

/** `git cat-file`, whose output need not be text. */
export function catFile(args: string[], options: GitOptions): Promise<Buffer> {
  return callGit('cat-file', options, (git) => git.binaryCatFile(args));
}

async function callGit<Output>(
  command: string,
  { cwd, env, config = [], input, limit }: GitOptions,
  call: (git: SimpleGit) => Promise<Output>,
): Promise<Output> {
  const environment = { ...env, ...asVariables(config) };
  const overflow = new AbortController();
  let bytes = 0;

  const git = simpleGit({
    baseDir: cwd,
    abort: overflow.signal,
    // After an empty string, simple-git would leave git waiting for more.
    input: () => (input === undefined ? undefined : Buffer.from(input)),
    allowEnvironment: Object.keys(environment),
    allowConfig: config.map(([key]) => key),
    // The default gives up on the streams 50 ms after git exits, which can cut its output short.
    completion: { onClose: true, onExit: false },
    // The default takes a failure with nothing on standard error for a success.
    errors: (error, { exitCode, stdErr }) =>
      exitCode === 0 ? undefined : (error ?? Buffer.concat([...stdErr, Buffer.from(`exit status ${exitCode}`)])),
  }).outputHandler((_, stdout) => {
    stdout.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (limit && bytes > limit.bytes) overflow.abort();
    });
    // simple-git sleeps for 50 ms after a command that printed nothing.
    stdout.once('end', () => stdout.emit('data', Buffer.alloc(0)));
  });

  const result = await call(git.env(environment)).catch(
    (error: Error) => new GitFailure(`git ${command} failed: ${error.message.trim()}`),
  );
  if (limit && overflow.signal.aborted) throw new Unfinished('too-large', limit.message);
  if (result instanceof GitFailure) return explainFullDisk(result);
  return result;
}

/** For commands where a failure of git just means "no" or "not found". */
export function orNull(error: unknown): null {
  if (error instanceof GitFailure) return null;
  throw error;
}

/** The entries of output that was asked for with `-z`. */
export function entriesOf(output: string): string[] {
  return output.split('\0').slice(0, -1);
}

/** Paths as the input of a command that takes `-z`. */
export function asEntries(paths: string[]): string {
  return paths.map((path) => `${path}\0`).join('');
}

/** A token in `-c` would show in the machine's process list. */
function asVariables(config: [string, string][]): Environment {
  if (config.length === 0) return {};
  const pairs = config.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return { GIT_CONFIG_COUNT: String(config.length), ...Object.fromEntries(pairs) };
}
