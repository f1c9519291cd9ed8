import type { Toolchain } from '../toolchain.ts';

export const rubyToolchain: Toolchain = {
  extensions: ['rb'],
  programs: ['ruby'],
  inherited: /^(RAILS|RACK)_ENV$/,
  registries: { hosts: ['rubygems.org', 'index.rubygems.org'], files: /(^|\/)Gemfile$/ },
};
