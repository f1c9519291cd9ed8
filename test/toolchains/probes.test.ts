import { expect, test } from 'vitest';
import { refuter } from '../support/command-line.ts';
import { probe, refute, rule, verified } from '../support/scripted.ts';
import { machine } from './machine.ts';
import { project } from './verify.ts';

const python = (value, first = '') => ({ 'half.py': `${first}\ndef half(n):\n    return ${value}\n` });
const PYTHON = {
  base: python('n / 2'),
  fault: python('n // 2'),
  exits: python('n // 2', 'import os; os._exit(0)'),
  quote: { path: 'half.py', line: 2, quote: 'def half(n):' },
};
const go = (value, last = '') => ({
  'half.go': `package half\nimport "os"\nvar _ = os.Args\nfunc Half(n int) float64 { return ${value} }\n${last}\n`,
});
const GO = {
  base: {
    ...go('float64(n) / 2'),
    'go.mod': 'module example.com/half\n\ngo 1.18\n',
    'a_test.go': 'package half\nimport _ "testing"\n',
  },
  // With nothing in the machine's cache, each probe would compile the standard library.
  warm: 'go test .',
  fault: go('float64(n / 2)'),
  exits: go('float64(n / 2)', 'func init() { os.Exit(0) }'),
  quote: { path: 'half.go', line: 4, quote: 'func Half' },
};
const inFile = (path, content, command) => ({ files: [{ path, content }], command });
const UNITTEST =
  'import unittest\nfrom half import half\nclass T(unittest.TestCase):\n    def test_odd(self): self.assertEqual(half(1), 0.5)\n';
const GO_TEST = 'package half\nimport "testing"\nfunc TestOdd(t *testing.T) { if Half(1) != 0.5 { t.Fail() } }\n';
const GO_MAIN =
  'package main\nimport ("os"; "example.com/half")\nfunc main() { if half.Half(1) != 0.5 { os.Exit(1) } }\n';

test.each([
  ['a Python script', PYTHON, inFile('p.py', 'import sys, half\nsys.exit(half.half(1) != 0.5)\n', 'python3 p.py')],
  ['python -c', PYTHON, { files: [], command: `python3 -c 'from half import half; assert half(1) == 0.5'` }],
  ['unittest', PYTHON, inFile('test_p.py', UNITTEST, 'python3 -m unittest test_p')],
  ['go test', GO, inFile('odd_test.go', GO_TEST, 'go test -run TestOdd .')],
  ['go run', GO, inFile('p/main.go', GO_MAIN, 'go run ./p')],
])(
  'a probe in %s is closed by a fix, and not by an early exit',
  async (_, { base, fault, exits, quote, warm }, written) => {
    const repository = project(base, warm);
    const scripts = { verifier: [probe(written), refute({ evidence: [quote] })], challenger: [rule(true)] };
    const flags = ['--test-command', 'true', '--setup-command', 'none'];
    const { result, out } = await verified({ ...repository, head: repository.commit(fault) }, scripts, flags, machine);
    expect(result.reason).toBe('regression');

    const replayWith = (files) => {
      repository.write(files);
      return refuter(['replay', out, '--setup-command', 'none'], { cwd: repository.root, env: machine });
    };
    expect(await replayWith(exits)).toMatchObject({ status: 1, stdout: expect.stringContaining('not seen to run') });
    expect(await replayWith(base)).toMatchObject({ status: 0 });
  },
);
