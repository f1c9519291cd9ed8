import type { Registries } from '../../sandbox/network/registries.ts';
import { nearest, type Toolchain, uses, versionInput } from '../toolchain.ts';

const SETUP_JAVA = 'actions/setup-java@b6effb05e454b25005698d916606bdc6ffcbf961 # v5.7.0';
/** Java asks no proxy unless these properties name one. Maven 3.9 and 4 must also be told to read them. */
const MAVEN_READS_PROPERTIES =
  '-Daether.connector.http.useSystemProperties=true -Daether.transport.apache.useSystemProperties=true';
const LITERAL_CREDENTIAL = /<(password|passphrase|value)>(?!\$\{[\w.]+\}<)/;

const registries: Registries = {
  hosts: [
    ...['repo.maven.apache.org', 'repo1.maven.org', 'maven.google.com', 'dl.google.com'],
    ...['plugins.gradle.org', 'plugins-artifacts.gradle.org', 'services.gradle.org', 'downloads.gradle.org'],
  ],
  variables: /^MVNW_REPOURL$/,
  files: /(^|\/)((gradle|maven)-wrapper\.properties|\.mvn\/settings\.xml)$/,
  userSettings: [{ path: '.m2/settings.xml', registryPart: mavenRepositories }],
  throughProxy({ host, port, local }) {
    const proxies = ['http', 'https'].map((scheme) => `-D${scheme}.proxyHost=${host} -D${scheme}.proxyPort=${port}`);
    const direct = `-Dhttp.nonProxyHosts=${local.join('|')}`;
    const options = [...proxies, direct, MAVEN_READS_PROPERTIES].join(' ');
    // A workflow may replace either. The second also wins over a proxy that MAVEN_OPTS names, which setup cannot reach.
    return { options: { JAVA_TOOL_OPTIONS: options, _JAVA_OPTIONS: options } };
  },
};

export const jvmToolchain: Toolchain = {
  extensions: ['java', 'kt', 'kts', 'scala', 'groovy', 'gradle'],
  inherited: /^(JAVA_TOOL_OPTIONS|(JAVA|MAVEN|GRADLE)_OPTS)$/,
  // An agent is loaded from a file that the sandbox does not show.
  withholds: (_, value) => /-javaagent:"?\//.test(value),
  registries,
  programs: ['java', 'mvn', 'gradle'],
  homes: ['JAVA_HOME'],
  parts: [
    ['release', /^(conf|jmods|jre|release)$/],
    ['bin/m2.conf', /^(boot|conf)$/],
  ],
  versionRecords: ['release'],
  workflowSteps: async (folders, files) => [
    uses(SETUP_JAVA, versionInput('java', nearest(['.java-version'], folders, files), '21'), 'distribution: temurin'),
  ],
};

/** Its mirrors, its profiles' repositories, and the servers whose passwords come from variables. */
function mavenRepositories(settings: string): string {
  const elements = (names: string): RegExp => new RegExp(`<(${names})>[\\s\\S]*?</\\1>`, 'g');
  const parts = settings
    .replace(/<!--[\s\S]*?-->/g, '')
    .replace(elements('properties'), '')
    .replace(elements('server'), (server) => (LITERAL_CREDENTIAL.test(server) ? '' : server))
    .match(elements('mirrors|servers|profiles|activeProfiles'));
  return parts ? `<settings>\n${parts.join('\n')}\n</settings>\n` : '';
}
