import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { locateCheckout } from '../../src/github/locate-checkout.ts';
import { temporaryFolder, writeFiles } from '../support/repository.ts';

const clone = (folder, name = 'acme/shop') => ({ [join(folder, '.git/config')]: `url = https://git.test/${name}\n` });

function located(files, inputs) {
  const workspace = temporaryFolder();
  writeFiles(workspace, files);
  symlinkSync('tools', join(workspace, 'link'));
  const given = JSON.parse(JSON.stringify(inputs).replace('WORKSPACE', workspace));
  const found = locateCheckout({ GITHUB_WORKSPACE: workspace, GITHUB_REPOSITORY: 'acme/shop' }, given);
  return { root: relative(workspace, found.cwd), ...found.given };
}

test.each([
  [clone('app'), './app/', 'app', undefined],
  [clone('app'), 'app/web', 'app', 'web'],
  [clone('app'), 'WORKSPACE/app/web', 'app', 'web'],
  [clone('app'), 'web', 'app', 'web'],
  [{ ...clone('src/app'), ...clone('tools', 'acme/tools') }, undefined, 'src/app', undefined],
  [{ ...clone('', 'acme/tools'), ...clone('app') }, 'app', 'app', undefined],
  [clone(''), '.', '', '.'],
  [{ ...clone(''), 'app/.git': 'gitdir: ../.git/modules/app' }, 'app', '', 'app'],
  [{ ...clone(''), ...clone('tools', 'acme/tools') }, 'link', '', 'link'],
])('in %j, working-directory %s is the checkout "%s" and its folder %s', (files, given, root, workingDirectory) =>
  expect(located(files, { workingDirectory: given })).toEqual({ root, workingDirectory }),
);

test('head-reports may be given from the workspace too', () =>
  expect(located(clone('app'), { headReports: 'app/a.xml, b/*.xml' }).headReports).toBe('a.xml, b/*.xml'));
