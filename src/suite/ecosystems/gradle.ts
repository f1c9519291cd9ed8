import type { Ecosystem } from './ecosystem.ts';

const BUILD_FILES = ['build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'];

/** Gradle downloads what the tests need at run time only when it runs them. This makes it do so, and run none. */
const RESOLVE_ONLY = `allprojects { tasks.withType(Test).configureEach { t -> t.onlyIf { t.classpath.files; false } } }`;

export const gradle: Ecosystem = {
  tools: /\bgradlew?\b/,
  async detect(project) {
    if (!BUILD_FILES.some(project.has)) return null;
    const program = `${project.has('gradlew') ? './gradlew' : 'gradle'} --no-daemon`;
    return {
      setup: `echo '${RESOLVE_ONLY}' > ~/resolve.gradle && ${program} --init-script ~/resolve.gradle test`,
      test: `${program} --offline --no-build-cache --continue cleanTest test`,
    };
  },
  env: ({ home }) => ({ GRADLE_USER_HOME: `${home}/.gradle` }),
  caches: ({ HOME, GRADLE_USER_HOME }) =>
    ['caches/modules-2', 'wrapper'].map((part) => ({
      host: `${GRADLE_USER_HOME || `${HOME}/.gradle`}/${part}`,
      home: `.gradle/${part}`,
    })),
  reportFiles: ['**/build/test-results/**/TEST-*.xml'],
  testScripts: [{ file: /^build\.gradle(\.kts)?$/, part: /\b(ignoreFailures|excludeTestsMatching|excludeTags)\b.*/g }],
  dependencies: [{ file: /\.gradle(\.kts)?$|^libs\.versions\.toml$|^gradle\.lockfile$/ }],
};
