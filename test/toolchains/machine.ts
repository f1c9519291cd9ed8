import { homedir } from 'node:os';
import { join } from 'node:path';

const LOCATES_TOOLS =
  /^(PATH|TMPDIR|(JAVA|RUSTUP)_HOME|PYENV_ROOT|GOROOT|SSL_CERT_\w+|NODE_EXTRA_CA_CERTS|PIP_CERT|\w+_CA_BUNDLE|\w+_PROXY)$/i;

/** Enough of the environment to find the machine's toolchains and registries. It holds no key. */
export const machine = {
  RUSTUP_HOME: join(homedir(), '.rustup'),
  GOCACHE: join(homedir(), '.cache/go-build'),
  // A JVM that lives for seconds never repays its optimising compiler, a parallel collector or the unloading of classes.
  JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:MetaspaceSize=200m',
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => LOCATES_TOOLS.test(name))),
};

/** A command that makes `.venv` with these packages. `python3 -m venv` takes seconds just to install pip. */
export const venv = (packages) =>
  `uv venv --quiet --python "$(python3 -c 'import sys; print(sys.executable)')" && uv pip install --quiet --compile-bytecode --link-mode copy ${packages}`;
