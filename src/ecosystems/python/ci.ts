import { allOf, shellWord } from '../../core/shell.ts';
import { type CiCommands, inputsOf, program } from '../ci-commands.ts';
import { pathFrom } from '../repository/layout.ts';
import { obtainInstaller, venvInHome } from './install.ts';

const INSTALLERS = ['uv', 'poetry', 'pdm', 'pipenv', 'hatch', 'pipx'];
const LOCKFILES = { uv: 'uv.lock', poetry: 'poetry.lock', pdm: 'pdm.lock', pipenv: 'Pipfile' };
const PIP = String.raw`(?:pip[\d.]*|uv pip) install`;
/** Poetry and its like would change their own dependencies, were they installed beside the project's. */
const ONLY_INSTALLERS = new RegExp(
  String.raw`(?:${PIP}|pipx install)(?=.* ["']?(uv|poetry|pdm|pipenv)\b)( +(-\S+|["']?(pip|wheel|setuptools|uv|poetry|pdm|pipenv)([<>=~]\S*|["'])?))+$`,
);
const ONLY_PIP = new RegExp(`${PIP}( +(-U|--upgrade|--user|-q|pip|wheel|setuptools))+$`);
const TOX = program(/tox( (run|r|run-parallel|p))?/);
const NOT_TESTS = String.raw`(?!.*(-e|-s|--session)[ =]?["']?\S*(lint|docs?|mypy|typ|style|flake8|format|ruff|black|pre-commit|check|packag))`;
/** These are installed as editable, since a copy in the environment would hide the edits that Refuter makes to the source. */
const LOCAL_PACKAGE =
  /(?<! -[ercft]| --(?:editable|requirement|constraint|find-links|target)) (["']?\.(\/[\w/-]*)?(\[.*?\])?["']?)(?= |$)/g;
const BUILT_PACKAGE = / (\.\/)?dist\/\S*(\*|\.whl|\.tar\.gz)(?= |$)/;
const UV_RUN =
  /^uv run( --(extra|group|with\S*|python|package|project|directory|only-group|env-file) \S+| -p \S+| --\S+)*/;

export const pythonCi: CiCommands = {
  kinds: {
    publish: program(/(uv|poetry|pdm|hatch|flit) publish|twine upload/),
    toolchain: program('pyenv conda mamba micromamba', ONLY_INSTALLERS, /uv python (install|pin)|poetry env use/),
    download: program(ONLY_PIP, /(pipx|uv tool) install|poetry (self|config)|(uv|poetry|pdm) add/),
    install: program(
      new RegExp(PIP),
      /(uv|poetry|pdm|pipenv|uv pip) (sync|install)|pip-sync|setup\.py (develop|install)/,
    ),
    test: program(
      String.raw`py\.?test nose2 nosetests green behave`,
      /-m (unittest|doctest)|(manage\.py|django|django-admin(\.py|\W)?|setup\.py|hatch) test|run_?tests?\.py/,
      new RegExp(`(tox|nox)${NOT_TESTS}`),
      /(poe|invoke|inv|(hatch|pdm|pipenv) run) (\S*:)?(test|cov)\S*/,
    ),
    check: program(
      'ruff flake8 black isort mypy pyright pylint bandit safety pip-audit pre-commit pycodestyle pydocstyle djlint tox nox',
      /coverage (report|xml|html|lcov|json|combine)|(pip|poetry|twine) check|(uv|poetry) lock --check|sphinx-build|mkdocs/,
      /manage\.py (check|makemigrations .*--check)/,
    ),
    build: program(/setup\.py build\w*|maturin develop/),
  },
  runsMembers: /(?:)/,
  reachesBelow: program(String.raw`py\.?test`, new RegExp(PIP)),
  version: { key: /^py/i, command: ['python3', '--version'] },
  needs: async ({ text, folder }, files) =>
    Object.entries(LOCKFILES).flatMap(([tool, name]) =>
      text.startsWith(`${tool} `) && files.has(pathFrom(folder, name))
        ? `test -e ${shellWord(pathFrom(folder, name))}`
        : [],
    ),
  adapt({ text }) {
    if (new RegExp(PIP).test(text))
      return text
        .replace(/ --(user|system)(?= |$)/g, '')
        .replace(BUILT_PACKAGE, ' .')
        .replace(LOCAL_PACKAGE, ' -e $1');
    if (TOX.test(text) && !/\binstall\b/.test(text)) {
      // With no environment named, tox would look for every Python in its list.
      const chosen = / -[efm]/.test(text.split(' -- ')[0] ?? '') ? '' : ` -e "\${TOXENV:-py}"`;
      // Newer versions refuse `py3.11` unless their settings spell it so. `py` is the Python on PATH.
      return text
        .replace(/(?<= -e ?)py\d\.\d+(?= |$)/, 'py')
        .replace(/ --skip-pkg-install/, '')
        .replace(TOX, (tox) => `${tox} --develop --skip-pkg-install${chosen}`);
    }
    if (program('nox').test(text) && !/\binstall\b/.test(text)) return text.replace(program('nox'), 'nox -R');
    return text.replace(/ --splits[ =]\S+ --group[ =]\S+/, '');
  },
  warm(text) {
    const command = text.split(' -- ')[0] ?? '';
    if (TOX.test(command)) return `${command.replace(' --skip-pkg-install', '')} --notest`;
    if (program('nox').test(command)) return `${command.replace('nox -R', 'nox')} --install-only`;
    if (/^hatch test\b/.test(command)) return `${command} --collect-only`;
    const start = UV_RUN.exec(command)?.[0].concat(' ') ?? /^hatch run (\+\S+ )*(\S+:)?/.exec(command)?.[0];
    return start && `${start}true`;
  },
  prepare({ commands, toolchainCommands, actions, group }, _, host) {
    const used = INSTALLERS.filter((name) => new RegExp(`^(python3? -m )?${name}x? `, 'm').test(commands));
    const obtained = used.map((name) => {
      const inputs = inputsOf(actions, new RegExp(`-${name}@`));
      const asked = inputs?.version ?? inputs?.[`${name}-version`] ?? toolchainCommands.split(`${name}==`)[1] ?? '';
      return obtainInstaller(name, host, /^\d+(\.\d+)*/.exec(asked)?.[0]);
    });
    // uv and the job's own steps keep their environment in the project. Otherwise one stands in for the system's Python.
    const hasOwn = /\.venv\b|\$\{?VENV\b|\buv (venv|sync|run)\b/.test(commands);
    const inProject = group?.installsInto && pathFrom('$GITHUB_WORKSPACE', group.root, group.installsInto);
    const venv = inProject || (group?.activation ? venvInHome(group.root) : '~/venv').replace('~', '$HOME');
    const needsVenv =
      /^(python3? -m )?pip/m.test(commands) || (!hasOwn && (used.length > 0 || /^python /m.test(commands)));
    return {
      command: allOf(...obtained, needsVenv && `{ test -d "${venv}" || python3 -m venv "${venv}"; }`),
      env: {
        ...(hasOwn ? { POETRY_VIRTUALENVS_IN_PROJECT: 'true', VENV: '.venv/bin/activate' } : { VIRTUAL_ENV: venv }),
        ...(used.includes('uv') && { UV_SYSTEM_PYTHON: '0' }),
        ...(group?.activation && { PATH: `${venv}/bin:$PATH` }),
      },
    };
  },
};
