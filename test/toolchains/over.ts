import { homedir } from 'node:os';
import { runnerOver } from '../suite/run/side-of.ts';
import { fromNpm } from './installed.ts';
import { machine } from './machine.ts';

const CACHES = { 'go.mod': '.cache/go-build', 'pom.xml': '.m2/repository' };
const homes = ({ home }) => ({
  MAVEN_OPTS: `-Duser.home=${home}`,
  GRADLE_USER_HOME: `${home}/.gradle`,
  PATH: `${home}/.local/bin:node_modules/.bin`,
  npm_config_audit: 'false',
  npm_config_update_notifier: 'false',
});

/** Like `runnerOver`, with this machine's toolchains and the caches that the files call for. */
export function over(files, setupCommand, more = {}) {
  const env = { ...machine, HOME: homedir(), ...more };
  const caches = Object.entries(CACHES)
    .filter(([manifest]) => manifest in files)
    .map(([, home]) => ({ host: `${homedir()}/${home}`, home }));
  return runnerOver(files, { env, project: { setupCommand, caches, env: homes } });
}

/** The same, in a Node project that has these packages. */
export function overNode(files, packages) {
  const { link, env } = fromNpm(packages);
  return over({ 'package.json': '{}', ...files }, link, env);
}
