import { stringify } from 'smol-toml';
import type { Registries } from '../../sandbox/network/registries.ts';
import { type Field, toml } from '../repository/formats.ts';
import { folderOf } from '../repository/layout.ts';
import { nearest, type Toolchain } from '../toolchain.ts';

const registries: Registries = {
  hosts: ['crates.io', 'index.crates.io', 'static.crates.io', 'static.rust-lang.org'],
  variables: /^(CARGO_REGISTRIES_\w+_(INDEX|PROTOCOL)|RUSTUP_DIST_SERVER)$/,
  files: /(^|\/)\.cargo\/config(\.toml)?$/,
  userSettings: [{ path: '.cargo/config.toml', registryPart: cargoSources }],
};

export const rustToolchain: Toolchain = {
  extensions: ['rs'],
  inherited: /^(RUST(DOC)?FLAGS|RUST_(BACKTRACE|MIN_STACK|TEST_THREADS)|RUSTUP_TOOLCHAIN)$/,
  certificates: /^CARGO_HTTP_CAINFO$/,
  registries,
  homes: ['RUSTUP_HOME'],
  parts: [['toolchains', /^(toolchains|settings\.toml|update-hashes|downloads|tmp)$/]],
  versionRecords: ['toolchains', 'update-hashes', 'settings.toml'],
  manager: {
    variable: 'RUSTUP_HOME',
    folder: '.rustup',
    neededBy: /(^|\/)(Cargo\.toml|rust-toolchain(\.toml)?)$/,
    linked: ['toolchains', 'update-hashes'],
    settings: {
      file: 'settings.toml',
      // After an install rustup would look for itself in the private home, to update itself, and fail.
      adapt: (text) => `auto_self_update = "disable"\n${text.replace(/^auto_self_update\b.*$/m, '')}`,
    },
  },
  async workflowSteps(folders, files) {
    const pinned = folders.map((folder) => nearest(['rust-toolchain.toml', 'rust-toolchain'], [folder], files) ?? '');
    return [...new Set(pinned.map(folderOf))].map((folder) => {
      const step = '- run: rustup toolchain install --no-self-update || rustup default stable';
      return folder ? `${step}\n  working-directory: ${JSON.stringify(folder)}` : step;
    });
  },
};

/** A source that lies in a folder of the host is left out, and so is its replacing of another. */
function cargoSources(text: string): string {
  const config = toml(text);
  const having = (table: string, key: string, isKept = (_: Field) => true) =>
    config.at(table).entries.flatMap(([name, entry]) => {
      const field = entry.at(key);
      return field.text && isKept(field) ? [[name, { [key]: field.text }] as const] : [];
    });
  const [registries, remote] = [having('registries', 'index'), having('source', 'registry')];
  const isRemote = (other: Field): boolean => [...registries, ...remote].some(([name]) => name === other.text);
  const source = [...remote, ...having('source', 'replace-with', isRemote)];
  if (registries.length + source.length === 0) return '';
  return stringify({ registries: Object.fromEntries(registries), source: Object.fromEntries(source) });
}
