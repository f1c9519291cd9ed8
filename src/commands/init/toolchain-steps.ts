import { groupBy } from '../../core/group-by.ts';
import type { GraphPackage } from '../../ecosystems/plan/graph.ts';
import type { CommitFiles } from '../../ecosystems/repository/commit-files.ts';
import { uses } from '../../ecosystems/toolchain.ts';

const CHECKOUT = 'actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1';

/** Refuter fetches base's submodules and Git LFS files only if the job has checked out head's. */
export async function checkoutStep(files: CommitFiles): Promise<string> {
  const attributes = await Promise.all(files.named(/^\.gitattributes$/).map(files.read));
  return uses(
    CHECKOUT,
    'persist-credentials: false',
    ...((await files.read('.gitmodules')).includes('[submodule') ? ['submodules: recursive'] : []),
    ...(attributes.some((text) => /^[^#\n]*\sfilter=lfs\b/m.test(text)) ? ['lfs: true'] : []),
  );
}

/** Steps that install the toolchains alone. Refuter installs the dependencies itself, in the sandbox. */
export async function toolchainSteps(packages: GraphPackage[], files: CommitFiles): Promise<string[]> {
  const steps = [...groupBy(packages, ({ ecosystem }) => ecosystem.toolchain)].map(
    ([toolchain, own]) =>
      toolchain?.workflowSteps?.([...new Set(own.map(({ group }) => group.root))].sort(), files) ?? [],
  );
  return (await Promise.all(steps)).flat();
}
