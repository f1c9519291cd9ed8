import * as z from 'zod/v4';
import { type Ecosystem, inTurn, quoted } from './ecosystem.ts';
import hook from './node-hook.cjs?raw';
import { packageManagerOf } from './node-managers.ts';

const texts = z.record(z.string(), z.string().catch('')).catch({});
const MANIFEST = z.object({
  scripts: texts,
  dependencies: texts,
  devDependencies: texts,
  optionalDependencies: texts,
  workspaces: z.unknown().optional(),
  packageManager: z.string().catch(''),
  main: z.unknown().optional(),
  exports: z.unknown().optional(),
});
type Manifest = z.infer<typeof MANIFEST>;

const BUILDS = /\b(build|compile|tsc|generate)\b/;
const BUILDS_A_SITE = /\b(next|nuxt|nuxi|vite|astro|ng|react-scripts|gatsby|docusaurus) build\b/;
const NEEDS_NETWORK = /\baud(it)?\b/;

export const node: Ecosystem = {
  tools: /\b(npm|npx|pnpm|yarn|node|tsx|jest|vitest|mocha|tape|ava|borp)\b/,
  async detect(project) {
    if (!project.has('package.json')) return null;
    const manifest = parseManifest(await project.read('package.json'));
    const { scripts } = manifest;
    const ancestry = await project.ancestry();
    const pins = await Promise.all(ancestry.map(async (folder) => parseManifest(await folder.read('package.json'))));
    const manager = await packageManagerOf(ancestry, pins.find((each) => each.packageManager)?.packageManager ?? '');
    const hasWorkspaces = Boolean(manifest.workspaces) || project.has('pnpm-workspace.yaml');
    const inEach = (script: string) => (hasWorkspaces ? manager.inEachPackage(script) : null);

    const test = testCommand(manager.name, scripts) ?? inEach('test');
    const build = (scripts.build ? needsBuild(manifest) && manager.build : inEach('build')) || null;
    const rebuild = build && scripts.build ? `${manager.name} run build` : build;
    const isInstalled = ancestry.some(({ installed }) => installed.includes('node_modules/'));
    if (isInstalled) return { setup: null, rebuild: rebuild && inTurn(manager.obtain, rebuild), test };

    // A change may add the first dependency, or remove the last.
    const onBothSides = [manifest, parseManifest(await project.readOtherSide('package.json'))];
    const needsInstall = hasWorkspaces || onBothSides.some(hasDependencies);
    return { setup: inTurn(manager.obtain, needsInstall && manager.install), build, rebuild, test };
  },
  env: ({ home }) => ({ PATH: `${home}/.local/bin`, npm_config_update_notifier: 'false' }),
  caches: ({ HOME, COREPACK_HOME }) => [
    { host: COREPACK_HOME || `${HOME}/.cache/node/corepack`, home: '.cache/node/corepack' },
  ],
  reporter({ tools }) {
    const option = quoted(`--require ${JSON.stringify(`${tools}/node-hook.cjs`)}`);
    const preload = `case $NODE_OPTIONS in *${option}*) ;; *) export NODE_OPTIONS="$NODE_OPTIONS "${option} ;; esac`;
    // The wrapper puts the hook back when a script sets NODE_OPTIONS for itself.
    return { files: { 'node-hook.cjs': hook }, prelude: preload, wrappers: { node: preload } };
  },
  testScripts: [
    { file: /^((jest|vitest|ava)\.(config|workspace)\.\w+|\.mocharc(\.\w+)?|\.borp\.ya?ml|\.taprc)$/ },
    { file: /^package\.json$/, part: /"(pre|post)?test[^"\n]*"\s*:\s*("(\\.|[^"\\\n])*"|\[[^\]\n]*)/g },
    { file: /^package\.json$/, part: /: *"(?=[^"\n]*(\b(jest|vitest|mocha|tape|ava|borp)[ "]|--test\b))[^"\n]*/g },
  ],
  dependencies: [
    { file: /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock)$/ },
    { file: /^package\.json$/, part: /"(?!version")[^"\n]+": *"([\d^~<>=*]|[a-z+]+:|latest")[^"\n]*/g },
  ],
};

/** One that cannot be parsed still has a test command, so that the package manager gets to say what is wrong. */
export function parseManifest(text: string): Manifest {
  try {
    return MANIFEST.parse(JSON.parse(text || '{}'));
  } catch {
    return MANIFEST.parse({ scripts: { test: 'unreadable' } });
  }
}

function testCommand(manager: string, { test, pretest = '', posttest = '' }: Manifest['scripts']): string | null {
  if (!test || test.includes('no test specified')) return null;
  if (manager !== 'npm' || !NEEDS_NETWORK.test(posttest)) return `${manager} test`;
  return inTurn(BUILDS.test(pretest) && 'npm run pretest', 'npm test --ignore-scripts');
}

function hasDependencies({ dependencies, devDependencies, optionalDependencies }: Manifest): boolean {
  return Object.keys({ ...dependencies, ...devDependencies, ...optionalDependencies }).length > 0;
}

/** Tests may import what a library's build writes. They do not import a web site. */
function needsBuild({ scripts, main, exports }: Manifest): boolean {
  const testsBuild = /\bbuild(\s|$)/.test(`${scripts.pretest} ${scripts.test}`);
  return !testsBuild && Boolean(main || exports || !BUILDS_A_SITE.test(scripts.build ?? ''));
}
