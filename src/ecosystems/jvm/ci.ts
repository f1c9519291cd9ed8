import { type CiCommands, program } from '../ci-commands.ts';

/** Surefire downloads its provider only once it has test classes, so setup selects them all and none of their methods. */
export const NO_METHOD = "'-Dtest=*Test*#noSuchMethod' -DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false";
const NO_INTEGRATION_METHOD =
  "'-Dit.test=*IT*#noSuchMethod' -Dit.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false -Djacoco.haltOnFailure=false";
/** Gradle downloads what the tests need at run time only when it runs them. This makes it do so, and run none. */
const RESOLVE_ONLY = `allprojects { tasks.withType(Test).configureEach { t -> t.onlyIf { t.classpath.files; false } } }`;

const MAVEN_TESTS = program(
  /mvnw?(?!.* -D ?(skipTests|maven\.test\.skip)(?!=false)).* (test|verify|package|install|integration-test)/,
);
const GRADLE_TESTS = program(
  /gradlew?(?!.* (-x|--exclude-task) :?test\b).* (\S*:)?(test|check|build|\w+Test|jacocoTestReport)/,
);
/** Goals and tasks that send a report to a service. */
const REPORTS = /(?<! -(x|pl|P)) \S*(sonar(qube)?|coveralls(:report|Jacoco)?)(?<! -\S*)(?= |$)/g;
const version = { key: /^(java|jdk)/i, command: ['java', '--version'] };

/** Runs these tasks with Gradle so that they download and compile, and run no test. */
export function withoutGradleTests(command: string): string {
  return `echo '${RESOLVE_ONLY}' > ~/resolve.gradle && ${command} --init-script ~/resolve.gradle`;
}

export const mavenCi: CiCommands = {
  kinds: {
    publish: program(/mvnw? (.* )?(deploy|release:\w+|\S+:(deploy|push)|\S*jib\S*:build)/),
    test: MAVEN_TESTS,
    check: program(
      /mvnw? (.* )?\S*(checkstyle|spotless|spotbugs|pmd|sonar|javadoc|jacoco|report|dependency-check)\S*:\S+/,
    ),
  },
  runsMembers: /^(?!.* (-pl|--projects)\b)/,
  version,
  adapt: ({ text }) =>
    MAVEN_TESTS.test(text)
      ? `${text.replace(REPORTS, '').replace(/ (-U|--update-snapshots|clean)(?= |$)/g, '')} --offline`
      : text,
  warm: (text) => `${text.replace(/ --offline$/, '')} ${NO_METHOD} ${NO_INTEGRATION_METHOD}`,
};

export const gradleCi: CiCommands = {
  kinds: {
    publish: program(
      /gradlew? (.* )?(\S*:)?(?!\w*(Test|ToMavenLocal)\b)((--)?(publish|deploy|push)\w*|[a-z]\w*(Publish|Deploy|Push)\w*|jib)/,
    ),
    test: GRADLE_TESTS,
    check: program(/gradlew? (.* )?(\S*:)?(spotless|checkstyle|ktlint|detekt|lint|sonar|javadoc)\w*/),
  },
  runsMembers: /^(?!.* :?\w[\w-]*:\w)/,
  version,
  adapt: ({ text }) =>
    GRADLE_TESTS.test(text)
      ? `${text.replace(REPORTS, '').replace(/ (--(scan|daemon|no-daemon|refresh-dependencies)|clean)(?= |$)/g, '')} --no-daemon --offline`
      : text,
  warm: (text) => withoutGradleTests(text.replace(/ --offline$/, '')),
};
