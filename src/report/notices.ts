import type { AnyResult, Problem, Result } from '../core/result/result.ts';
import { utcTime } from './figures.ts';

/** Something that limits what a verdict is worth, and that every form of the report therefore states. */
export interface Notice {
  title?: string;
  /** Untrusted. */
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
    notices.push({
      title: 'No sandbox',
      text: "The change's code ran unconfined, because of the setting `sandbox: none`.",
    });
  }
  return notices;
}

function ofChange({ override, passed, verdict, skipped, reused, gateFiles, unreviewed, agents }: Result): Notice[] {
  const notices: Notice[] = [];
  if (reused) {
    const text = `The commits, the claim and the settings are those of the run of ${utcTime(reused.startedAt)}, so its verdict stands.`;
    notices.push({ title: 'Verdict reused', text });
  }
  if (override) {
    notices.push({ title: 'Overridden', text: `\`${override.by}\` passed this commit: ${override.reason}` });
  } else if (passed && verdict !== 'CONFIRMED' && !skipped) {
    notices.push({ title: 'Not blocking', text: 'The `fail-on` and `tolerate` settings let this result pass.' });
  }
  if (gateFiles.length > 0) {
    notices.push({ title: "This change edits the gate's own files", text: 'Review them by hand:', paths: gateFiles });
  }
  // If no agent ran, the summary says why, and this list would name every changed file.
  if (unreviewed.length > 0 && agents.length > 0) {
    notices.push({
      title: 'Not reviewed',
      text: 'A verifier could not read these files, or did not finish with them:',
      paths: unreviewed,
    });
  }
  return notices;
}

/** The steps that did not finish, without those that the summary already names. */
export function untoldProblems({ summary = '', problems }: { summary?: string; problems: Problem[] }): Problem[] {
  const distinct = new Map(problems.map((problem) => [problem.message, problem]));
  return [...distinct.values()].filter(({ message }) => !summary.includes(message));
}
