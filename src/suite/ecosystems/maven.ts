import type { Ecosystem } from './ecosystem.ts';

/** Surefire downloads its provider only once it has test classes, so setup selects them all and none of their methods. */
const NO_METHOD = "'-Dtest=*Test*#noSuchMethod' -DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false";

export const maven: Ecosystem = {
  tools: /\bmvnw?\b/,
  async detect(project) {
    if (!project.has('pom.xml')) return null;
    const mvn = project.has('mvnw') ? './mvnw' : 'mvn';
    return {
      setup: `${mvn} --batch-mode --no-transfer-progress test ${NO_METHOD}`,
      test: `${mvn} --batch-mode --offline --fail-at-end test`,
    };
  },
  // Java takes its home from the user database, not from HOME.
  env: ({ home }) => ({ MAVEN_OPTS: `-Duser.home=${home}` }),
  caches: ({ HOME }) => ['.m2/repository', '.m2/wrapper'].map((home) => ({ host: `${HOME}/${home}`, home })),
  reportFiles: ['**/target/{surefire,failsafe}-reports/TEST-*.xml'],
  testScripts: [
    { file: /^pom\.xml$/, part: /<(skipTests|skip|maven\.test\.[\w.]+|testFailureIgnore|(ex|in)clude)>.*/g },
  ],
  dependencies: [{ file: /^pom\.xml$/ }],
};
