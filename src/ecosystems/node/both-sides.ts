import { shellWord } from '../../core/shell.ts';
import type { Package } from '../ecosystem.ts';
import { pathFrom } from '../repository/layout.ts';

/** Follows a change that adds or renames a test script, or renames a project that Nx is told by its name. */
export function commandForBoth(base: Package, head: Package): string | undefined {
  const either = (isBase: string): string | undefined =>
    head.tests === 'declared' ? `if ${isBase}; then ${base.testCommand}; else ${head.testCommand}; fi` : undefined;
  const oldName = base.names?.find((name) => base.testCommand?.includes(`${name}:test`) && !head.names?.includes(name));
  if (oldName) return either(`grep -qs ${shellWord(`"${oldName}"`)} project.json package.json`);

  const [before, after] = [base.scripts, head.scripts];
  if (!before || !after) return undefined;
  const gone = before.run.find((name) => !after.all.includes(name));
  if (gone) return either(hasScript(gone));
  const lines = head.testCommand?.split('\n') ?? [];
  const added = after.run.flatMap((name, at) =>
    before.all.includes(name) ? [] : `if ${hasScript(name)}; then ${lines[at]}; fi`,
  );
  return [base.testCommand, ...added].join('\n');
}

/** A shell condition. `folder` is the package's, from where the condition is tried. */
export function hasScript(name: string, folder = ''): string {
  const manifest = JSON.stringify(`./${pathFrom(folder, 'package.json')}`);
  return `node -e ${shellWord(`process.exit(+!require(${manifest}).scripts?.[${JSON.stringify(name)}])`)}`;
}
