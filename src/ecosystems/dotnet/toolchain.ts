import type { Toolchain } from '../toolchain.ts';

export const dotnetToolchain: Toolchain = {
  extensions: ['cs', 'fs'],
  registries: { hosts: ['api.nuget.org', 'globalcdn.nuget.org'], files: /(^|\/)nuget\.config$/i },
};
