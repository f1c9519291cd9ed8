import { describeDiagnosis } from '../../../src/commands/doctor/diagnosis.ts';
import { doctor } from '../../../src/entry/index.ts';
import { bareEnvironment } from '../../support/command-line.ts';

/** The diagnosis, made in this process. `text` is what the command line prints of it. */
export async function doctorHere({ root }, { env = {}, ...options } = {}) {
  const diagnosis = await doctor({ cwd: root, env: { ...bareEnvironment(), ...env }, ...options });
  return { ...diagnosis, text: describeDiagnosis(diagnosis) };
}
