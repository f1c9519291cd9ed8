import { shellWord, spaced } from '../../core/shell.ts';
import { declared, type Ecosystem, type Package, type PackageGroup } from '../ecosystem.ts';
import type { CommitFiles } from '../repository/commit-files.ts';
import { type Field, xml } from '../repository/formats.ts';
import { byNearestFolder, folderOf, pathFrom, relativeTo } from '../repository/layout.ts';
import { mavenCi, NO_METHOD } from './ci.ts';
import { isJvmTest, JVM, programIn } from './jvm.ts';

const TEST_PROPERTY = /^(skipTests|maven\.test\.|surefire\.|testFailureIgnore)/;

export const maven: Ecosystem = {
  name: 'Maven',
  tools: /\bmvnw?\b/,
  manifests: ['pom.xml'],
  ...JVM,
  ci: mavenCi,
  oneTest: [[/\S*\bmvnw?\b/, "$& test -Dtest='CLASS#NAME'"]],
  async discover(files) {
    const read = async (path: string) => [folderOf(path), xml(await files.read(path)).at('project')] as const;
    const poms = new Map(await Promise.all(files.named(/^pom\.xml$/).map(read)));
    const modulesOf = (path: string, places: Field[]): string[] =>
      places
        .flatMap((place) => [...place.at('modules', 'module').texts, ...place.at('subprojects', 'subproject').texts])
        .map((module) => pathFrom(path, module.replace(/[^/]*\.xml$/, '')))
        .filter((module) => poms.has(module));
    const listed = [...poms].flatMap(([path, pom]) => modulesOf(path, [pom, ...pom.at('profiles', 'profile').items]));
    const roots = files.foldersWith(/^pom\.xml$/).filter((path) => !listed.includes(path));
    return roots.map((root) => {
      // A module that only a profile lists is not among them, so a change to it belongs to its parent, which runs all.
      const members = new Map([...poms].filter(([path]) => path === root));
      for (const [path, pom] of members) {
        for (const module of modulesOf(path, [pom])) members.set(module, poms.get(module) ?? pom);
      }
      return reactorAt(root, members, files);
    });
  },
  testSettings: [[/^pom\.xml$/, (text) => surefireSettings(xml(text))]],
  // Java takes its home from the user database, not from HOME.
  options: ({ home }) => ({ MAVEN_OPTS: `-Duser.home=${home}` }),
  caches: ({ HOME }) => ['.m2/repository', '.m2/wrapper'].map((home) => ({ host: `${HOME}/${home}`, home })),
};

function reactorAt(root: string, members: Map<string, Field>, files: CommitFiles): PackageGroup {
  const mvn = programIn(root, 'mvn', files);
  const testAllCommand = `${mvn} --batch-mode --offline --fail-at-end test`;
  const tests = byNearestFolder([...members.keys()], files.named(JVM.sources).filter(isJvmTest));
  const packages = [...members].map(([path, pom]): Package => {
    const named = pom.find('artifactId').map(({ text }) => text);
    // A name that is made from a property could be any module's.
    const isUsed = (other: Field) => named.some((name) => name.includes('${') || name === other.at('artifactId').text);
    return {
      path,
      names: [pom.at('artifactId').text],
      dependsOn: [root, ...[...members].filter(([, other]) => isUsed(other)).map(([folder]) => folder)],
      ...declared(Boolean(tests.get(path)?.length) && testAllCommand),
    };
  });
  return {
    root,
    packages,
    manifests: [...members.keys()].map((path) => pathFrom(path, 'pom.xml')),
    async together(chosen) {
      const modules = chosen.map(({ path }) => relativeTo(root, path)).join(',');
      const only = chosen.length < packages.length && `--projects ${shellWord(modules)} --also-make`;
      return {
        setupCommand: spaced(`${mvn} --batch-mode --no-transfer-progress test ${NO_METHOD}`, only),
        testCommand: spaced(testAllCommand, only),
      };
    },
  };
}

function surefireSettings(pom: Field): unknown[] {
  const plugins = pom.find('plugin').filter((plugin) => /surefire|failsafe/.test(plugin.at('artifactId').text));
  const properties = pom.find('properties').flatMap(({ entries }) => entries);
  return [
    ...plugins.flatMap((plugin) => plugin.find('configuration')),
    ...properties.filter(([name]) => TEST_PROPERTY.test(name)),
  ];
}
