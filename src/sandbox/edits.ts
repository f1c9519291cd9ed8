import { Unfinished } from '../core/errors.ts';
import { editTree, type TreeEdit } from '../git/edited-tree.ts';
import type { Repository } from '../git/repository.ts';
import { asEntries } from '../git/run-git.ts';
import type { Checkout } from './checkout.ts';
import { stepsTo } from './new-files.ts';

// Git touches only the paths in which the two trees differ, so what setup wrote elsewhere stays. The paths on the input
// are written anew, under their new attributes. The replacement gives HEAD the new tree under its old name, so that
// `git status` is clean, and `git describe` says what it said during the build.
const SWITCH_TREE = `set -e
git read-tree --reset -u "$COMMIT" "$TREE"
while IFS= read -rd '' path; do rm -f -- "$path"; printf '%s\\0' "$path"; done | git checkout-index -u -z --stdin
edited=$(git cat-file commit "$COMMIT" | sed "1s/.*/tree $TREE/" | git hash-object -t commit -w --stdin)
[ "$edited" = "$COMMIT" ] || git -c core.hooksPath=/dev/null update-ref "refs/replace/$COMMIT" "$edited"`;

/** Has git bring a new layer over a commit to what it would check out, had the edits been part of that commit. */
export async function applyEdits(
  layer: Pick<Checkout, 'run'>,
  repository: Repository,
  commit: string,
  edits: TreeEdit[],
): Promise<void> {
  if (edits.length === 0) return;
  for (const { path } of edits) stepsTo(path);
  const { tree, converted } = await editTree(repository, commit, edits);
  // As in the side's own checkout, no setting of the machine or the home has a say.
  const env = { COMMIT: commit, TREE: tree, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };
  const { exitCode, stderr } = await layer.run(SWITCH_TREE, { env, stdin: asEntries(converted) });
  if (exitCode === 0) return;
  const remedy = 'Setup must leave the .git folder and its index as they are.';
  throw new Unfinished('error', `git cannot put edited files into a copy of the tree: ${stderr.trim()} ${remedy}`);
}
