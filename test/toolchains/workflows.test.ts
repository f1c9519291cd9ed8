import { expect, test } from 'vitest';
import { isNightly } from './nightly.ts';
import { INTACT, project, REFUTED, verify } from './verify.ts';

const ci = (...steps) => ({
  '.github/workflows/ci.yml': `on: pull_request\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n${steps.map((step) => `      - run: ${step}\n`).join('')}`,
});

test.each([
  [
    'Ruby',
    ['lib/twice.rb', 'def twice(n) = n * 2\n'],
    {
      Rakefile: "require 'rake/testtask'\nRake::TestTask.new { |t| t.pattern = 'test/*_test.rb' }\n",
      'test/twice_test.rb':
        "require 'minitest/autorun'\nrequire 'twice'\nclass T < Minitest::Test\n  def test_a = assert_equal(4, twice(2))\nend\n",
      ...ci('rubocop', 'rake test'),
    },
  ],
  [
    'PHP',
    ['src/twice.php', '<?php\nfunction twice($n) { return $n * 2; }\n'],
    {
      'composer.json': '{}',
      'tests/TwiceTest.php':
        "<?php\nrequire 'src/twice.php';\nclass TwiceTest extends PHPUnit\\Framework\\TestCase { function testA() { $this->assertSame(4, twice(2)); } }\n",
      ...ci('phpunit tests'),
    },
  ],
  [
    'Meson',
    ['twice.c', 'int twice(int n) { return n * 2; }\n'],
    {
      'meson.build': "project('a', 'c')\ntest('twice', executable('check', 'check.c', 'twice.c'))\n",
      'check.c': 'int twice(int);\nint main(void) { return twice(2) != 4; }\n',
      ...ci('meson setup build', 'meson test -C build'),
    },
  ],
  [
    'Python',
    ['src/twice.py', 'def twice(n):\n    return n * 2\n'],
    {
      'pyproject.toml': '[project]\nname = "twice"\nversion = "1"\n',
      'tests/test_twice.py': 'import twice\ndef test_a():\n    assert twice.twice(2) == 4\n',
      ...ci('pip install . pytest', 'pytest'),
    },
  ],
])('a %s project is tested as its workflow says', async (language, [path, source], files) => {
  const repository = project({ [path]: source, ...files });
  expect(await verify(repository, { [path]: source.replace('* 2', '* 3') })).toMatchObject(REFUTED);
  // Each side's pip install takes seconds, and the other languages show that a sound change passes.
  if (language === 'Python' && !isNightly) return;
  expect(await verify(repository, { [path]: source.replace('* 2', '* 4 / 2') })).toMatchObject(INTACT);
});
