import { expect, test } from 'vitest';
import { known, project, REFUTED, verify } from './verify.ts';

const source = (twice, half) => ({
  'src/main/java/Maths.java': `public class Maths {
  static int twice(int n) { return ${twice}; }
  static double half(int n) { return ${half}; }
}`,
});

const tests = (api, more = '') => ({
  'src/test/java/MathsTest.java': `import ${api}.Test;
public class MathsTest {
  static void check(boolean holds) { if (!holds) throw new AssertionError("wrong"); }
  @Test public void doubles() { check(Maths.twice(2) == 4); }
  @Test public void oldFailure() { check(false); }
  @Test public void halvesEven() { check(Maths.half(2) == 1); }
  ${more}
}`,
});

const pom = ([group, artifact, version], plugins = '') => ({
  'pom.xml': `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>maths</artifactId><version>1</version>
  <properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
  <dependencies><dependency>
    <groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version><scope>test</scope>
  </dependency></dependencies>
  <build><plugins>${plugins}</plugins></build>
</project>`,
});

const SUREFIRE = '<plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version></plugin>';
const GRADLE = {
  'build.gradle': `plugins { id 'java' }
repositories { mavenCentral() }
dependencies { testImplementation 'junit:junit:4.13.2' }`,
};

test.each([
  ['Maven with JUnit 5', pom(['org.junit.jupiter', 'junit-jupiter', '5.10.2'], SUREFIRE), 'org.junit.jupiter.api'],
  ['Maven with JUnit 4', pom(['junit', 'junit', '4.13.2']), 'org.junit'],
  ['Gradle', GRADLE, 'org.junit'],
])('%s', async (_, build, api) => {
  const repository = project({ ...build, ...source('n * 2', 'n / 2'), ...tests(api) });
  const added = '@Test public void halvesOdd() { check(Maths.half(1) == 0.5); }';
  expect(
    await verify(repository, { ...source('n * 3', 'n / 2.0'), ...tests(api, added) }, known('oldFailure')),
  ).toMatchObject({
    ...REFUTED,
    total: 4,
    broken: ['doubles'],
    preexisting: ['oldFailure'],
    proving: ['halvesOdd'],
  });
});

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
  'maths/build.gradle': GRADLE['build.gradle'],
  'app/build.gradle': `${GRADLE['build.gradle']}\ndependencies { implementation project(':maths') }`,
  'other/build.gradle': GRADLE['build.gradle'],
};

test.each([
  ['Maven', MAVEN_MODULES],
  ['Gradle', GRADLE_MODULES],
])("%s runs a changed module's dependents, and no other", async (_, build) => {
  const maths = (two) => ({
    'maths/src/main/java/Maths.java': `public class Maths { static int two() { return ${two}; } }`,
  });
  const testIn = (module, name, check) => ({
    [`${module}/src/test/java/ATest.java`]: `public class ATest { @org.junit.Test public void ${name}() { org.junit.Assert.assertTrue(${check}); } }`,
  });
  const files = {
    ...build,
    ...maths(2),
    ...testIn('app', 'isTwo', 'Maths.two() == 2'),
    ...testIn('other', 'leftOut', 'false'),
  };
  expect(await verify(project(files), maths(3))).toMatchObject({ ...REFUTED, total: 1, broken: ['isTwo'] });
});
