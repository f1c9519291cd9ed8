import { expect, test } from 'vitest';
import { BREAK, BREAK_AT_NIGHT, known, project, verify } from './verify.ts';

const source = (twice, half, folder = '.') => ({
  [`${folder}/src/main/java/Maths.java`]: `public class Maths {
  static int twice(int n) { return ${twice}; }
  static double half(int n) { return ${half}; }
}`,
});

const tests = (api, folder = '.') => ({
  [`${folder}/src/test/java/MathsTest.java`]: `import ${api}.Test;
public class MathsTest {
  static void check(boolean holds) { if (!holds) throw new AssertionError("wrong"); }
  @Test public void doubles() { check(Maths.twice(2) == 4); }
  @Test public void oldFailure() { check(false); }
  @Test public void halvesEven() { check(Maths.half(2) == 1); }
}`,
});

/** In a file of its own, since an edited file costs one more run: that of its old version. */
const addedTest = (api, folder = '.') => ({
  [`${folder}/src/test/java/OddTest.java`]: `public class OddTest {
  @${api}.Test public void halvesOdd() { MathsTest.check(Maths.half(1) == 0.5); }
}`,
});

const SORTED = { preexisting: ['oldFailure'], proving: ['halvesOdd'] };

const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>maths</artifactId><version>1</version>
  <properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.10.2</version><scope>test</scope>
  </dependency></dependencies>
  <build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version></plugin></plugins></build>
</project>`;

test('Maven with JUnit 5', async () => {
  const api = 'org.junit.jupiter.api';
  const repository = project({ 'pom.xml': POM, ...source('n * 2', 'n / 2'), ...tests(api) });
  const change = { ...source(BREAK.double, 'n / 2.0'), ...addedTest(api) };
  expect(await verify(repository, change, known('oldFailure'))).toMatchObject({
    ...SORTED,
    ...BREAK.outcome(['doubles']),
    total: 4,
  });
});

const GRADLE = `plugins { id 'java' }
repositories { mavenCentral() }
dependencies { testImplementation 'junit:junit:4.13.2' }`;
const JUNIT =
  '<dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency>';
const ours = (name) => `<groupId>example</groupId><artifactId>${name}</artifactId><version>1</version>`;
const modulePom = (name, more = '') => ({
  [`${name}/pom.xml`]: `<project><modelVersion>4.0.0</modelVersion><parent>${ours('all')}</parent>${ours(name)}${more}</project>`,
});
const MAVEN_MODULES = {
  'pom.xml': `<project><modelVersion>4.0.0</modelVersion>${ours('all')}<packaging>pom</packaging>
  <properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
  <modules><module>maths</module><module>app</module><module>other</module></modules>
  <dependencies>${JUNIT}</dependencies>
</project>`,
  ...modulePom('maths'),
  ...modulePom('app', `<dependencies><dependency>${ours('maths')}</dependency></dependencies>`),
  ...modulePom('other'),
};
const GRADLE_MODULES = {
  'settings.gradle': "include 'maths', 'app', 'other'",
  'maths/build.gradle': GRADLE,
  'app/build.gradle': `${GRADLE}\ndependencies { implementation project(':maths') }`,
  'other/build.gradle': GRADLE,
};

test.each([
  ['Maven', MAVEN_MODULES],
  ['Gradle', GRADLE_MODULES],
])('%s with JUnit 4 runs a changed module and its dependents, and no other', async (_, build) => {
  const testIn = (module, name, check) => ({
    [`${module}/src/test/java/ATest.java`]: `public class ATest { @org.junit.Test public void ${name}() { org.junit.Assert.assertTrue(${check}); } }`,
  });
  const files = {
    ...build,
    ...source('n * 2', 'n / 2', 'maths'),
    ...tests('org.junit', 'maths'),
    ...testIn('app', 'isTwo', 'Maths.twice(1) == 2'),
    ...testIn('other', 'leftOut', 'false'),
  };
  const change = { ...source(BREAK_AT_NIGHT.double, 'n / 2.0', 'maths'), ...addedTest('org.junit', 'maths') };
  expect(await verify(project(files), change, known('oldFailure'))).toMatchObject({
    ...SORTED,
    ...BREAK_AT_NIGHT.outcome(['doubles', 'isTwo']),
    total: 5,
  });
});
