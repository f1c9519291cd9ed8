import { isNamedLikeTest } from '../repository/layout.ts';

export const NODE_TEST_PATHS = /(^|\/)__(tests|mocks|snapshots)__\/|[._-](tests?|spec)-d\.\w+$/;

export function isNodeTest(path: string): boolean {
  return isNamedLikeTest(path, NODE_TEST_PATHS);
}
