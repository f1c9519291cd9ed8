import type { Toolchain } from '../toolchain.ts';

export const dotnetToolchain: Toolchain = {
  extensions: ['cs', 'fs'],
  homes: ['DOTNET_ROOT'],
  registries: { hosts: ['api.nuget.org', 'globalcdn.nuget.org'], files: /(^|\/)nuget\.config$/i },
};
