import { homedir } from 'node:os';
import { runnerOver } from '../suite/run/side-of.ts';

const LOCATES_TOOLS =
  /^(PATH|(JAVA|RUSTUP)_HOME|PYENV_ROOT|GOROOT|SSL_CERT_\w+|NODE_EXTRA_CA_CERTS|PIP_CERT|\w+_CA_BUNDLE|\w+_PROXY)$/i;
const env = {
  HOME: homedir(),
  RUSTUP_HOME: `${homedir()}/.rustup`,
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => LOCATES_TOOLS.test(name))),
};
const caches = ['.cache/go-build', '.m2/repository'].map((home) => ({ host: `${homedir()}/${home}`, home }));
const homes = ({ home }) => ({
  MAVEN_OPTS: `-Duser.home=${home}`,
  GRADLE_USER_HOME: `${home}/.gradle`,
  PATH: `${home}/.local/bin`,
});

/** Like `runnerOver`, with this machine's toolchains and their caches. */
export const over = (files, setupCommand) => runnerOver(files, { env, project: { setupCommand, caches, env: homes } });

export const venv = (packages) => `python3 -m venv .venv && .venv/bin/pip install ${packages}`;
