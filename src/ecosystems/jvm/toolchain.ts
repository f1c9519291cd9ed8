import { nearest, type Toolchain, uses, versionInput } from '../toolchain.ts';

const SETUP_JAVA = 'actions/setup-java@b6effb05e454b25005698d916606bdc6ffcbf961 # v5.7.0';

export const jvmToolchain: Toolchain = {
  inherited: /^(JAVA_TOOL_OPTIONS|(JAVA|MAVEN|GRADLE)_OPTS)$/,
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
