import type { Problem } from '../settings/reasons.ts';
import type { Result } from '../verify/result.ts';
import type { AnyResult } from './any-result.ts';

/** Something that limits what a verdict is worth, and that every form of the report therefore states. */
export interface Notice {
  title: string;
  /** It may hold others' words. */
  text: string;
  paths?: string[];
}

export function noticesOf(result: AnyResult): Notice[] {
  const notices = result.kind === 'change' ? ofChange(result) : [];
  if ('scope' in result && result.scope === 'tests-only') {
    notices.push({ title: 'Only tests ran', text: 'No verifier examined the claim.' });
  }
  if ('shard' in result && result.shard) {
    const { index, count } = result.shard;
    notices.push({ title: `Shard ${index} of ${count}`, text: 'This is one part of the whole run.' });
  }
  if (result.kind === 'agent' && result.report?.patch) {
    notices.push({ title: 'Files were edited', text: 'The patch is in the output:', paths: [result.report.patch] });
  }
  if (result.sandbox === 'none') {
    notices.push({ title: 'No sandbox', text: 'Commands ran unconfined, under `sandbox: none`.' });
  }
  return notices;
}

function ofChange({ override, passed, verdict, gateFiles, unreviewed, agents }: Result): Notice[] {
  const notices: Notice[] = [];
  if (override) {
    notices.push({ title: 'Overridden', text: `\`${override.by}\` passed this commit: ${override.reason}` });
  } else if (passed && verdict !== 'CONFIRMED') {
    notices.push({ title: 'Not blocking', text: 'The `fail-on` and `tolerate` settings let this result pass.' });
  }
  if (gateFiles.length > 0) {
    notices.push({ title: "This change edits the gate's own files", text: 'Review them by hand:', paths: gateFiles });
  }
  // Where no agent ran at all, the reason is already told, and the list would be the whole change.
  if (unreviewed.length > 0 && agents.length > 0) {
    notices.push({ title: 'Not reviewed', text: 'A verifier did not finish with:', paths: unreviewed });
  }
  return notices;
}

/** The steps that did not finish, less those that the summary already tells of. */
export function untoldProblems({ summary = '', problems }: { summary?: string; problems: Problem[] }): Problem[] {
  const distinct = new Map(problems.map((problem) => [problem.message, problem]));
  return [...distinct.values()].filter(({ message }) => !summary.includes(message));
}
