import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/repository.ts';
import { BREAK, BREAK_AT_NIGHT, INTACT, known, project, REFUTED, verify } from './verify.ts';

const source = (double, half) => `package maths

import "github.com/google/uuid"

var ID = uuid.Nil

func Double(n int) int { return ${double} }
func Half(n int) float64 { return ${half} }
`;

const goTest = (name, check) => `func Test${name}(t *testing.T) { if !(${check}) { t.Error("wrong ${name}") } }\n`;
const TESTS = `package maths\n\nimport "testing"\n\n${goTest('Double', 'Double(2) == 4')}${goTest('Old', 'false')}${goTest('Even', 'Half(2) == 1')}`;
const FILES = {
  'go.mod': 'module example.com/maths\n\ngo 1.21\n\nrequire github.com/google/uuid v1.6.0\n',
  'maths.go': source('n * 2', 'float64(n / 2)'),
  'maths_test.go': TESTS,
  Makefile: 'test:\n\tgo test ./...\n',
};
const mendingHalf = ({ double }) => ({
  'maths.go': source(double, 'float64(n) / 2'),
  'maths_test.go': TESTS + goTest('Odd', 'Half(1) == 0.5'),
});
const KNOWN = known('TestOld');
const sorted = ({ outcome }) => ({
  ...outcome(['TestDouble'], { message: expect.stringContaining('wrong Double') }),
  total: 4,
  preexisting: ['TestOld'],
  proving: ['TestOdd'],
});

test('a module', async () => {
  const repository = project(FILES, 'go mod tidy && go test -run NONE');
  expect(await verify(repository, mendingHalf(BREAK), KNOWN)).toMatchObject(sorted(BREAK));
});

test("through make, with no setup, from the machine's module cache", async () => {
  const cache = { GOMODCACHE: temporaryFolder() };
  const repository = project(FILES, 'go mod tidy -modcacherw', cache);
  const flags = ['--test-command', 'make test', '--setup-command', 'none', ...KNOWN];
  expect(await verify(repository, mendingHalf(BREAK_AT_NIGHT), flags, cache)).toMatchObject(sorted(BREAK_AT_NIGHT));
});

test('in a workspace, a test that does not compile on base proves nothing, and a build error is broken', async () => {
  const repository = project({ ...FILES, 'go.work': 'go 1.21\n\nuse .\n' }, 'go mod tidy');
  const third = {
    'third.go': 'package maths\n\nconst Third = 3\n',
    'maths_test.go': TESTS + goTest('Third', 'Third == 3'),
  };
  expect(await verify(repository, third, KNOWN)).toMatchObject({ ...INTACT, total: 4, proving: [] });
  expect(await verify(repository, { 'third.go': null }, KNOWN)).toMatchObject({
    ...REFUTED,
    broken: ['example.com/maths'],
    message: expect.stringContaining('undefined: Third'),
    removed: [],
  });
});

test("a go.work runs a changed module's importers, and no other", async () => {
  const module = (name, file, code) => ({
    [`${name}/go.mod`]: `module example.com/${name}\n\ngo 1.21\n`,
    [`${name}/${file}`]: `package ${name}\n${code}`,
  });
  const files = {
    'go.work': 'go 1.21\n\nuse (\n\t./maths\n\t./app\n\t./other\n)\n',
    ...module('maths', 'a.go', 'const Two = 2'),
    ...module('app', 'a_test.go', `import "testing"\nimport "example.com/maths"\n${goTest('Two', 'maths.Two == 2')}`),
    ...module('other', 'a_test.go', `import "testing"\n${goTest('LeftOut', 'false')}`),
  };
  expect(await verify(project(files), module('maths', 'a.go', 'const Two = 3'))).toMatchObject({
    ...REFUTED,
    projects: [{ name: 'app' }],
    broken: ['TestTwo'],
  });
});
