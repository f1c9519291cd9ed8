import { stringify } from 'smol-toml';
import type { Registries } from '../../sandbox/network/registries.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { ini, toml } from '../repository/formats.ts';
import { pathFrom } from '../repository/layout.ts';
import { nearest, type Toolchain, uses, versionInput } from '../toolchain.ts';

const SETUP_PYTHON = 'actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0';
const SETUP_UV = 'astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1';
/** Such as `>=3.9,<3.13`. setup-python reads a range as npm would, which agrees with pip on this form. */
const CAPPED_RANGE = /^(>=?[\d.]+,)?<=?3\.[\d.]+(,>=?[\d.]+)?$/;
const PIP_INDEX = /^((extra[-_])?index[-_]url|trusted[-_]host)$/i;
const UV_INDEX = /^(index|(extra-)?index-url|index-strategy|allow-insecure-host)$/;

const registries: Registries = {
  hosts: ['pypi.org', 'files.pythonhosted.org'],
  variables: /^((PIP|UV)_(EXTRA_)?INDEX_URL|PIP_TRUSTED_HOST|UV_((DEFAULT_)?INDEX|INDEX_STRATEGY|INSECURE_HOST))$/,
  files: /(^|\/)((requirements|constraints)[\w./-]*\.(txt|in)|[\w.-]*requirements\.txt|pip\.conf|uv\.toml)$/,
  userSettings: [
    {
      path: '.config/pip/pip.conf',
      variable: /^PIP_CONFIG_FILE$/,
      machineFiles: ['/etc/pip.conf', '/etc/xdg/pip/pip.conf'],
      registryPart: pipIndexes,
    },
    { path: '.pip/pip.conf', registryPart: pipIndexes },
    {
      path: '.config/uv/uv.toml',
      variable: /^UV_CONFIG_FILE$/,
      machineFiles: ['/etc/uv/uv.toml'],
      registryPart: (text) =>
        stringify(
          Object.fromEntries(
            toml(text).entries.flatMap(([key, { value }]) => (UV_INDEX.test(key) ? [[key, value]] : [])),
          ),
        ),
    },
  ],
};

export const pythonToolchain: Toolchain = {
  extensions: ['py', 'pyx'],
  inherited:
    /^(PYTHON(PATH|HASHSEED|UTF8|IOENCODING|WARNINGS|DEVMODE|OPTIMIZE)|PYENV_VERSION|DJANGO_SETTINGS_MODULE|MPLBACKEND|QT_QPA_PLATFORM)$/,
  certificates: /^(PIP_CERT|REQUESTS_CA_BUNDLE)$/,
  registries,
  programs: ['python3'],
  homes: ['PYENV_ROOT'],
  commonParts: /^py\w+\.(d|cfg)$/,
  parts: [['include', /^share$/]],
  workflowSteps: async (folders, files) => [
    uses(SETUP_PYTHON, versionInput('python', await pythonVersionFile(folders, files), '3.x')),
    ...(nearest(['uv.lock'], folders, files) ? [uses(SETUP_UV, 'enable-cache: false')] : []),
  ],
};

function pipIndexes(text: string): string {
  const sections = ini(text).entries.flatMap(([section, { entries }]) => {
    const lines = entries.flatMap(([key, { texts }]) => (PIP_INDEX.test(key) ? `${key} = ${texts.join(' ')}\n` : []));
    return lines.length > 0 ? [`[${section}]\n`, ...lines] : [];
  });
  return sections.join('');
}

/** The newest Python will do, unless a file names another or a project refuses it. */
async function pythonVersionFile(folders: string[], files: CommitFiles): Promise<string | undefined> {
  const named = nearest(['.python-version'], folders, files);
  if (named) return named;
  for (const path of folders.map((folder) => pathFrom(folder, 'pyproject.toml'))) {
    const manifest = toml(await files.read(path));
    const range =
      manifest.at('project', 'requires-python').text || manifest.at('tool', 'poetry', 'dependencies', 'python').text;
    if (CAPPED_RANGE.test(range.replaceAll(' ', ''))) return path;
  }
  return undefined;
}
