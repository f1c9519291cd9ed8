import { homedir } from 'node:os';
import { runnerOver } from '../suite/run/side-of.ts';
import { machine } from './machine.ts';

const env = { ...machine, HOME: homedir() };
const caches = ['.cache/go-build', '.m2/repository'].map((home) => ({ host: `${homedir()}/${home}`, home }));
const homes = ({ home }) => ({
  MAVEN_OPTS: `-Duser.home=${home}`,
  GRADLE_USER_HOME: `${home}/.gradle`,
  PATH: `${home}/.local/bin`,
});

/** Like `runnerOver`, with this machine's toolchains and their caches. */
export const over = (files, setupCommand) => runnerOver(files, { env, project: { setupCommand, caches, env: homes } });
