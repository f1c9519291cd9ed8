import { shellWord } from '../../core/shell.ts';
import { inputsOf, program } from '../ci-commands.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { foundByManifest } from '../unsupported.ts';
import { rubyToolchain } from './toolchain.ts';

export const ruby: Ecosystem = {
  ...foundByManifest('Ruby', /^(Gemfile|Rakefile)$|\.gemspec$/, /\.rb$/, { installsInto: 'vendor' }),
  tools: /\b(ruby|bundle(?![:.-])|gem|rake|rails|rspec)\b/,
  interpreters: /^ruby$/,
  toolchain: rubyToolchain,
  lockfiles: ['Gemfile.lock'],
  testMaterial: /_spec\.rb$/,
  // The system's folder of gems is read-only.
  env: ({ home }) => ({ GEM_HOME: `${home}/.gem`, PATH: `${home}/.gem/bin` }),
  ci: {
    kinds: {
      publish: program(/gem push|rake release/),
      download: program(/gem (install|update)/),
      install: /^bundle( install\b|( -\S+)*$)/,
      test: program(
        'rspec cucumber',
        /(rake|rails)( [\w:]+)* (test|spec)(:(?!prepare)\w+)*|rake$|ruby .*(_test|_spec|test_\S+)\.rb\S*/,
      ),
      check: program('rubocop standardrb brakeman bundler?-audit erb_?lint reek', /importmap audit/),
    },
    version: { key: /^ruby/i, command: ['ruby', '--version'] },
    prepare({ actions }) {
      const { 'bundler-cache': installs, 'working-directory': folder = '.' } = inputsOf(actions, /\/setup-ruby@/) ?? {};
      const install = `(cd ${shellWord(folder)} && { test ! -e Gemfile || bundle check || bundle install; })`;
      return { command: installs === 'true' ? install : null };
    },
  },
};
