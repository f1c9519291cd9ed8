import type { Toolchain } from '../toolchain.ts';

export const dotnetToolchain: Toolchain = {
  registries: { hosts: ['api.nuget.org', 'globalcdn.nuget.org'], files: /(^|\/)nuget\.config$/i },
};
