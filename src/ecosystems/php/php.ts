import { shellWord } from '../../core/shell.ts';
import { inputsOf, program } from '../ci-commands.ts';
import type { Ecosystem } from '../ecosystem.ts';
import { json } from '../repository/formats.ts';
import { pathFrom } from '../repository/layout.ts';
import { foundByManifest } from '../unsupported.ts';
import { phpToolchain } from './toolchain.ts';

export const php: Ecosystem = {
  ...foundByManifest('PHP', /^(composer\.json|phpunit\.xml(\.dist)?)$/, /\.php$/, { installsInto: 'vendor' }),
  tools: /\b(php|composer|phpunit|pest)\b/,
  interpreters: /^php$/,
  toolchain: phpToolchain,
  lockfiles: ['composer.lock'],
  ci: {
    kinds: {
      install: program(/composer install/),
      test: program('(simple-)?phpunit pest paratest behat', /artisan test|(codecept|phpspec) run/),
      check: program(
        'phpstan psalm phpcs php-cs-fixer pint parallel-lint rector',
        /composer (validate|audit|normalize)|php -l/,
      ),
    },
    version: { key: /^php/i, command: ['php', '--version'] },
    async calls({ text, folder }, files) {
      const name = /^(?:composer(?: run(?:-script)?)? |@)([\w:.-]+)/.exec(text)?.[1] ?? '';
      const lines = json(name && (await files.read(pathFrom(folder, 'composer.json')))).at('scripts', name).texts;
      return lines.length > 0 ? [{ name, folder, script: lines.join('\n').replaceAll('@php ', 'php ') }] : [];
    },
    prepare({ actions }) {
      const inputs = inputsOf(actions, /composer(-install)?@/);
      const folder = inputs?.['working-directory'];
      return { command: inputs && `composer install --no-interaction${folder ? ` -d ${shellWord(folder)}` : ''}` };
    },
  },
};
