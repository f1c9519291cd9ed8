import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { rangeOf } from '../../../src/commands/hook/range.ts';
import { Repository } from '../../../src/git/repository.ts';
import { makeRepository, temporaryFolder } from '../../support/repository.ts';

const SESSION = { id: 'one', startedAt: 0 };
const NEXT_SESSION = { id: 'two', startedAt: 0 };
const MINUTE = 60_000;

/** A repository with the commits `first` and `second` on main. */
function project() {
  const made = makeRepository({ a: '' });
  let count = 0;
  const work = () => made.commit({ [`file-${++count}`]: '' });
  return {
    ...made,
    first: made.base,
    second: work(),
    work,
    push: (branch = 'origin/main') => made.git('update-ref', `refs/remotes/${branch}`, 'HEAD'),
    branch: (...args) => made.git('checkout', '--quiet', ...(args.length > 0 ? args : ['-b', 'feature'])),
    treeOf: (commit) => made.git('rev-parse', `${commit}^{tree}`),
    /** The base and the policy. */
    async start(last = null, session = SESSION, { given, cwd = made.root } = {}) {
      const repository = await Repository.open(cwd, temporaryFolder(), { PATH: process.env.PATH });
      const { base, policy } = await rangeOf(repository, session, last, given);
      return [base, policy];
    },
  };
}

const seen = (base, more) => ({
  ...{ session: 'one', base, policy: base, tip: base, verifiedTree: null, isRefuted: false },
  ...more,
});

describe('on a branch', () => {
  test('work begins where it left the pushed default branch, though that branch or this one has moved', async () => {
    const { second, work, push, branch, start, git } = project();
    push();
    const unpushed = work();
    branch();
    work();
    push('origin/feature');
    expect(await start()).toEqual([second, second]);
    expect(await start(null, SESSION, { given: 'main' })).toEqual([unpushed, unpushed]);
    branch('--detach');
    expect(await start()).toEqual([second, second]);
    const cwd = join(temporaryFolder(), 'worktree');
    git('worktree', 'add', '--quiet', cwd, 'feature');
    expect(await start(null, SESSION, { cwd })).toEqual([second, second]);
  });

  test('the remote names the default branch, and need not be called origin', async () => {
    const { second, work, push, branch, start, git } = project();
    git('remote', 'add', 'team', '.');
    push('team/main');
    git('branch', '--set-upstream-to', 'team/main');
    const later = work();
    push('origin/next');
    branch();
    work();
    expect(await start()).toEqual([second, second]);
    git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/next');
    expect(await start()).toEqual([later, later]);
  });

  test("with no remote, the agent's own commits to the default branch are work too", async () => {
    const { first, second, work, branch, start } = project();
    branch();
    work();
    expect(await start()).toEqual([second, second]);
    expect(await start(seen(first))).toEqual([first, first]);
    expect(await start(seen(first), NEXT_SESSION)).toEqual([second, second]);
    expect(await start(seen(second, { policy: first }), NEXT_SESSION)).toEqual([second, first]);
    expect(await start(null, { id: 'one', startedAt: Date.now() - MINUTE })).toEqual([first, first]);
  });

  test('a history of its own cannot be verified', async () => {
    const { work, branch, start } = project();
    branch('--orphan', 'pages');
    work();
    await expect(start()).rejects.toThrow('"main" shares no history');
  });
});

describe('on the default branch', () => {
  test('work begins at the last verified state, pushed or not, and verifying does not move the policy', async () => {
    const { second, work, push, start, treeOf } = project();
    push();
    const verified = work();
    work();
    expect(await start()).toEqual([second, second]);
    push();
    expect(await start(seen(second))).toEqual([second, second]);
    expect(await start(seen(second, { verifiedTree: treeOf(verified) }))).toEqual([verified, second]);
  });

  test('a later session takes the base and the policy from what was seen, pushed and not refuted', async () => {
    const { second, work, push, start } = project();
    push();
    const tip = work();
    expect(await start(seen(second, { tip }), NEXT_SESSION)).toEqual([second, second]);
    work();
    push();
    expect(await start(seen(second, { tip }), NEXT_SESSION)).toEqual([tip, tip]);
    expect(await start(seen(second, { tip, isRefuted: true }), NEXT_SESSION)).toEqual([second, second]);
  });

  test('a state that was amended, or is gone, counts no longer', async () => {
    const { second, work, push, start, git } = project();
    push();
    work();
    const verified = work();
    git('commit', '--quiet', '--amend', '--message', 'Amended');
    expect(await start(seen(verified))).toEqual([second, second]);
    expect(await start(seen('1'.repeat(40)))).toEqual([second, second]);
    push();
    expect(await start(seen(verified, { policy: second }))).toEqual([git('rev-parse', 'HEAD~1'), second]);
  });

  test('an amended first commit is compared with the old one', async () => {
    const { first, start, git } = project();
    git('reset', '--soft', first);
    git('commit', '--quiet', '--amend', '--no-edit');
    expect(await start(seen(first))).toEqual([first, first]);
  });

  test('with no remote, work is what was committed in this session, or else in the last day', async () => {
    const { first, second, start, git } = project();
    git('branch', '--move', 'unusual');
    expect(await start()).toEqual([first, first]);
    expect(await start(null, { id: 'one', startedAt: Date.now() + MINUTE })).toEqual([second, second]);
    expect(await start(seen(first, { tip: second }), NEXT_SESSION)).toEqual([first, first]);

    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 25 * 60 * MINUTE);
    expect(await start()).toEqual([second, second]);
    expect(await start(seen(first, { tip: second }), NEXT_SESSION)).toEqual([second, second]);
  });
});
