import type { Toolchain } from '../toolchain.ts';

export const phpToolchain: Toolchain = {
  extensions: ['php'],
  programs: ['php'],
  // The archives themselves lie on code hosts, which base's lockfile names.
  registries: { hosts: ['packagist.org', 'repo.packagist.org'] },
};
