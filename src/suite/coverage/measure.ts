import type { NewFile } from '../../core/result/result.ts';
import type { SuiteJob } from '../project-runner.ts';
import type { SuiteSubject } from '../subject.ts';
import type { ChangedCode, Measurement, TestMeasurement } from './measurement.ts';

export interface MeasuredProbe {
  files: NewFile[];
  command: string;
  timeoutMs: number;
  /** How it ended on head's exact bytes. */
  exitCode: number;
}

export async function measureTests(
  code: ChangedCode,
  _subject: SuiteSubject,
  _job: SuiteJob,
  _suite: Promise<unknown>,
): Promise<TestMeasurement> {
  return { ran: [], ranBy: new Map(), notRun: code.statements, unmeasured: code.unmeasured };
}

export async function measureProbe(
  code: ChangedCode,
  _subject: Pick<SuiteSubject, 'repository' | 'plan' | 'sides'>,
  _probe: MeasuredProbe,
  _signal: AbortSignal,
): Promise<Measurement> {
  return { ran: [], notRun: code.statements, unmeasured: code.unmeasured };
}
