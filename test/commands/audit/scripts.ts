import { call, startModel } from '../../stand-ins/model.ts';
import { cleanUp } from '../../support/clean-up.ts';
import { modelEnvironment } from '../../support/command-line.ts';
import { refuterHere } from '../../support/library.ts';
import { confirm as confirmation, refute, shellProbe } from '../../support/scripted.ts';

export const confirm = (usage = {}) => ({ ...confirmation(), usage });

/** Refutes whatever speaks of zero with a probe, and confirms the rest. */
export function refutingZero(turn) {
  if (turn.tools.includes('Ruling')) return call('Ruling', { upheld: true, reason: 'Callers pass zero.' });
  if (turn.tools.includes('TestSummary')) return call('TestSummary', { failures: [] });
  if (!turn.task.includes('zero')) return confirm();
  if (turn.index === 0) return shellProbe();
  return refute({ summary: 'It gives -5.' });
}

/** Usage that costs this much on the default model, at $2 for a million tokens in. */
export const costing = (usd) => ({ input_tokens: usd * 500_000, output_tokens: 0 });

/** Confirms at this cost in all. The verifier runs nothing, so it is asked twice. */
export const confirmFor = (usd) => confirm(costing(usd / 2));

/** The commands in a repository, in this process, with a model that plays the script. */
export async function scripted(repository, script) {
  const model = await startModel(script);
  cleanUp(model.close);
  const env = modelEnvironment(model);
  return { model, env, run: (args, out?) => refuterHere(args, { cwd: repository.root, env, out }) };
}

export const keyless = (repository, args, out?) => refuterHere(args, { cwd: repository.root, out });

export { NO_SUITE, SHELL_SUITE } from '../../support/scripted.ts';

export const claimsFile = (...claims) => ({
  '.github/refuter-claims.md': `# Claims\n\n${claims.map((claim) => `- ${claim}\n`).join('')}`,
});
