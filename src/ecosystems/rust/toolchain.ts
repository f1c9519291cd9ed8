import { folderOf } from '../repository/layout.ts';
import { nearest, type Toolchain } from '../toolchain.ts';

export const rustToolchain: Toolchain = {
  inherited: /^(RUST(DOC)?FLAGS|RUST_(BACKTRACE|MIN_STACK|TEST_THREADS)|RUSTUP_TOOLCHAIN)$/,
  homes: ['RUSTUP_HOME'],
  parts: [['toolchains', /^(toolchains|settings\.toml|update-hashes|downloads|tmp)$/]],
  async workflowSteps(folders, files) {
    const pinned = folders.map((folder) => nearest(['rust-toolchain.toml', 'rust-toolchain'], [folder], files) ?? '');
    return [...new Set(pinned.map(folderOf))].map((folder) => {
      const step = '- run: rustup toolchain install --no-self-update || rustup default stable';
      return folder ? `${step}\n  working-directory: ${JSON.stringify(folder)}` : step;
    });
  },
};
