import { folderOf } from '../repository/layout.ts';
import { nearest, type Toolchain } from '../toolchain.ts';

export const rustToolchain: Toolchain = {
  inherited: /^(RUST(DOC)?FLAGS|RUST_(BACKTRACE|MIN_STACK|TEST_THREADS)|RUSTUP_TOOLCHAIN)$/,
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
