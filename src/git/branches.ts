import { orNull } from './run-git.ts';
import type { Workspace } from './workspace.ts';

interface Branch {
  name: string;
  /** Its last commit in this clone, and on the remote as last fetched. */
  local?: string;
  pushed?: string;
}

const USUAL_NAMES = ['main', 'master', 'trunk', 'develop'];
const ORIGIN = 'refs/remotes/origin/';

/** Null when HEAD is detached. */
export function currentBranch({ git }: Workspace): Promise<string | null> {
  return git(['symbolic-ref', '--quiet', 'HEAD']).then((ref) => ref.trim().replace(/^refs\/heads\//, ''), orNull);
}

/** The branch that the remote calls its default, or else one with a usual name, or else the current one. */
export async function defaultBranch(workspace: Workspace): Promise<Branch | null> {
  const format = '--format=%(refname) %(objectname) %(symref) %(upstream)';
  const listing = await workspace.git(['for-each-ref', format, 'refs/heads', 'refs/remotes']);
  const refs = new Map(
    listing.split('\n').map((line) => {
      const [ref, commit, target, upstream] = line.split(' ');
      return [ref, { commit, target, upstream }];
    }),
  );
  const branchNamed = (name: string): Branch => {
    const local = refs.get(`refs/heads/${name}`);
    const upstream = local?.upstream?.startsWith('refs/remotes/') ? refs.get(local.upstream) : undefined;
    return { name, local: local?.commit, pushed: (upstream ?? refs.get(ORIGIN + name))?.commit };
  };
  const names = [
    refs.get(`${ORIGIN}HEAD`)?.target?.slice(ORIGIN.length),
    ...USUAL_NAMES,
    await currentBranch(workspace),
  ];
  return (
    names.flatMap((name) => (name ? [branchNamed(name)] : [])).find(({ local, pushed }) => local ?? pushed) ?? null
  );
}
