import { allOf, shellWord } from '../../core/shell.ts';
import { type Call, type CiCommands, type Invocation, inputsOf, program } from '../ci-commands.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { type Field, json } from '../repository/formats.ts';
import { pathFrom, upFrom } from '../repository/layout.ts';
import { hasScript } from './both-sides.ts';
import { obtainCommand, packageManagerAt } from './managers.ts';
import { dependenciesOf } from './monorepos.ts';
import { fansOut, LINTERS, scriptCommand, scriptsCalledBy } from './scripts.ts';

const IN_FOLDER = / (?:--prefix|--cwd|--dir|-C)[ =](\S+)/;
const FOR_MEMBERS =
  /(?:turbo|nx|lerna|yarn workspaces?|(?:npm|pnpm|bun)(?=.* (?:-r|-F|-ws?|--(?:recursive|filter|ws|workspaces?))\b))/;
const GLOBAL = / (?:-[a-z]*g[a-z]*|--global|--location=global)(?= |$)/;
const MANAGER = / (?:npm|pnpm|yarn|bun|corepack)(?:@\S+)?(?= |$)/;
/** What follows the program in a global install. It takes options and packages in any order. */
const INSTALLS_GLOBALLY = `(?=.*${GLOBAL.source})( -\\S+)* (i|install|add)`;
const ONLY_MANAGERS = new RegExp(`npm${INSTALLS_GLOBALLY}(( -\\S+)*${MANAGER.source})+( -\\S+)*$`);
/** The last major version of each, where nothing in the repository asks for another. */
const USUAL_VERSIONS = { pnpm: '10', yarn: '1', bun: '1' } as const;
const LOCKFILES: [command: RegExp, name: string][] = [
  [/^npm (ci|clean-install)\b/, 'package-lock.json'],
  [/^yarn\b/, 'yarn.lock'],
  [/^pnpm\b/, 'pnpm-lock.yaml'],
  [/^bun install\b/, 'bun.lock'],
];

/** A command that runs a task of such a name in the members of a workspace. */
const task = (names: string): RegExp => new RegExp(`${FOR_MEMBERS.source}.*[ =,:](?:${names})(?:[:,-][\\w:,-]*)?`);

export const nodeCi: CiCommands = {
  kinds: {
    publish: program(
      /(npm|pnpm|yarn( npm)?|bun|lerna|changeset) (-\S+ )*publish/,
      'semantic-release pkg-pr-new chromatic',
    ),
    toolchain: program('corepack nvm fnm volta', ONLY_MANAGERS),
    download: program(
      new RegExp(`(npm|pnpm)${INSTALLS_GLOBALLY}`),
      /yarn global add/,
      /(npm|pnpm|yarn|bun) (i|install|add)(?!.* (--filter|--workspace|-w|--network-timeout) )( -\S+)* [^-\s]\S*/,
      /(playwright|cypress) install\S*/,
    ),
    install:
      /^(npm|pnpm|yarn|bun)( (--prefix|--cwd|--dir|-C)[ =]\S+)?( (ci|i|install|clean-install)|(?<=^yarn.*))( (--filter|--workspace|-w|--network-timeout) \S+| -(?!-version|v\b)\S+)*$/,
    test: program(
      'jest(\\.js)? vitest _?mocha ava tape? borp uvu jasmine karma',
      /(bun|deno|playwright|ng|react-scripts|craco|ace) test|cypress run|(node|tsx)\b.* --test|vue-cli-service test:\w+/,
      task('test|e2e|unit|coverage'),
    ),
    check: program(
      /tsc .*--noEmit/,
      LINTERS.filter((name) => name !== 'tsc').join(' '),
      /(npm|pnpm|yarn( npm)?) (audit|outdated|ls|dedupe)|(next|ng) lint|(nyc|c8) (report|check-coverage)|commitlint|svelte-check/,
      task('lint|typecheck|type-check|check-types|format'),
    ),
    build: program(
      'tsc tsup rollup webpack esbuild babel unbuild',
      /(vite|next|nest|nuxt|ng) build/,
      task('build|compile'),
    ),
  },
  runsMembers: new RegExp(`(?<!\\S)${FOR_MEMBERS.source}(?!.*\\b(affected|since|filter)\\b)`),
  version: { key: /^node/i, command: ['node', '--version'] },
  async calls(command, files) {
    const { folder, text, manifest } = await atPackage(command, files);
    const scripts = manifest.at('scripts');
    if (fansOut(text) || /^bun test\b/.test(text)) return [];
    const callOf = (name: string): Call => ({
      name,
      folder,
      script: scripts.at(name).text,
      exists: hasScript(name, folder),
    });
    const names = scriptsCalledBy(text.replace(/^npm t(?= |$)/, 'npm test'), scripts.keys);
    const hooks = (when: string): string[] => names.map((name) => when + name).filter((name) => scripts.at(name).text);
    // What follows the tests runs offline, so it cannot ship anything.
    return [...hooks('pre'), ...names, ...hooks('post').filter((name) => !/test|cov/.test(name))].map(callOf);
  },
  async needs(command, files) {
    const { folder, text, manifest } = await atPackage(command, files);
    const lockfiles = LOCKFILES.flatMap(([pattern, name]) => (pattern.test(text) ? pathFrom(folder, name) : []));
    const started = dependenciesOf(manifest).filter(
      ([name]) => /^(npx|pnpm|yarn)\b/.test(text) && text.split(' ').includes(name),
    );
    return [
      ...lockfiles.filter(files.has).map((path) => `test -e ${shellWord(path)}`),
      ...started.map(([name]) => `grep -qsF ${shellWord(`"${name}":`)} ${shellWord(pathFrom(folder, 'package.json'))}`),
    ];
  },
  async adapt(command, files) {
    // One job stands for all the shards, and on base nothing would be affected.
    const text = command.text
      .replace(/ --shard[ =]\S+| --affected\b/g, '')
      .replace(/\bnx affected( .*)/, (_, options) => `nx run-many${options.replace(/ --(base|head)[ =]\S+/g, '')}`);
    if (!/^npm (run )?test$/.test(text)) return text;
    return scriptCommand('npm', (await atPackage(command, files)).manifest.at('scripts'), 'test');
  },
  async prepare({ commands, toolchainCommands, actions, folder, group }, files, host) {
    const own = await packageManagerAt(group?.root ?? folder, files);
    const obtained = (['pnpm', 'yarn', 'bun'] as const).map((name) => {
      if (!program(name).test(commands.replaceAll('\n', ' '))) return null;
      const inputs = inputsOf(actions, new RegExp(`^${name}/|setup-${name}@`));
      const asked = inputs?.version ?? inputs?.['bun-version'] ?? toolchainCommands.split(` ${name}@`)[1] ?? '';
      const version = /^\d+(\.\d+)*/.exec(asked)?.[0];
      if (own.name === name && (own.isPinned || !version)) return obtainCommand(own, host);
      return obtainCommand({ name, version: version ?? USUAL_VERSIONS[name], isPinned: false }, host);
    });
    return { command: allOf(...obtained) };
  },
};

/** The package whose scripts a command would call, and the command without the option that chooses it. */
async function atPackage(command: Invocation, files: CommitFiles): Promise<Invocation & { manifest: Field }> {
  const start = pathFrom(command.folder, IN_FOLDER.exec(command.text)?.[1] ?? '');
  const folder = upFrom(start).find((each) => files.has(pathFrom(each, 'package.json'))) ?? start;
  const text = command.text
    .replace(IN_FOLDER, '')
    .replace(/^(npx |cross-env |\w+=\S* |(\S+( \S+)*? --|(env-cmd|nyc|c8)( \S+)*?) (?=npm |pnpm |yarn ))+/, '');
  return { folder, text, manifest: json(await files.read(pathFrom(folder, 'package.json'))) };
}
