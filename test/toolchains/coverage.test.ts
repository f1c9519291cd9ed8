/** Marks under each real toolchain, with its strictest checks on. A line that ends in "never" must not be seen to run. */
import { expect, test } from 'vitest';
import { asCommented, measured } from '../suite/coverage/measured.ts';
import { machine } from './machine.ts';

async function expectMeasured(files, base, { ran, unmeasured = {}, ...options }) {
  const result = await measured(files, { base, env: machine, ...options });
  expect({ ...result, ran: result.ran.length }).toMatchObject({ ...asCommented(files), ran });
  expect(result.unmeasured).toEqual(unmeasured);
}

test('TypeScript that is checked, bundled and run under mocks and in Chromium', async () => {
  const base = {
    'package.json': JSON.stringify({
      scripts: {
        build: 'tsc && esbuild src/page.ts --bundle --minify --outdir=dist',
        test: 'prettier --check src && node --test',
      },
      devDependencies: { typescript: '~5.9', esbuild: '^0.25', prettier: '^3', 'mock-fs': '^5' },
    }),
    'tsconfig.json': JSON.stringify({
      compilerOptions: {
        module: 'nodenext',
        strict: true,
        noUnusedLocals: true,
        noEmitOnError: true,
        outDir: 'lib',
        types: [],
      },
    }),
    'index.html': '<body><script src="dist/page.js"></script>',
    'a.test.js': `const assert = require('node:assert'), test = require('node:test'), mock = require('mock-fs');
const { Cart } = require('./lib/cart.js');
test('under mock-fs', () => { mock(); const total = new Cart(2).total(); mock.restore(); assert.equal(total, 2); });
test('in a browser', () => {
  const flags = ['--headless', '--no-sandbox', '--disable-gpu', '--dump-dom', 'file://' + __dirname + '/index.html'];
  assert.match(String(require('node:child_process').execFileSync('chromium', flags, { stdio: 'pipe' })), /Hello/);
});`,
  };
  const files = {
    'src/cart.ts': `export class Cart extends Object {
  constructor(private count: number) {
    super();
  }
  total(): number {
    if (this.count < 0) {
      throw new Error("Negative"); // never
    }
    return [this.count].map((n) => n)[0];
  }
}
`,
    'src/page.ts': `document.body.append("Hello");
document.onclick = () => {
  alert("Clicked"); // never
};
`,
  };
  await expectMeasured(files, base, { ran: 6 });
});

test('Python, in a child with no environment and under mocks', async () => {
  const files = {
    'cart.py': `"""A cart."""
from __future__ import annotations
import enum, functools

class Kind(enum.Enum):
    BOOK = 1

@functools.cache
def total(count: int) -> int:
    """The total."""
    for _ in 1, 2:
        if (twice := count * 2) > 9: count = 9
        elif twice < 0:
            raise ValueError  # never
    with open(__file__) as file:
        return count

if __name__ == "__main__":
    print(total(5))
`,
  };
  const base = {
    'test_cart.py': `import subprocess, sys, unittest, unittest.mock as mock, cart
class CartTest(unittest.TestCase):
    def test_mocked(self):
        with mock.patch("builtins.open"), mock.patch("os.open"):
            self.assertEqual((cart.total(1), cart.total.__doc__), (1, "The total."))
    def test_child(self):
        subprocess.run([sys.executable, "cart.py"], env={}, check=True)
`,
  };
  const settings = { setupCommand: 'python3 -m compileall -q .', testCommand: 'python3 -m unittest' };
  await expectMeasured(files, base, { ran: 9, settings });
});

test('Go, from the tests of another package', async () => {
  const files = {
    'cart/cart.go': `// Package cart adds up.
package cart // import "shop/cart"

import "syscall"

func Total(count int) int {
outer:
	for {
		switch {
		case count > 0:
			break outer
		default:
			return syscall.Getpid() // never
		}
	}
	if count > 9 {
		return 9 // never
	} else if count > 0 {
		return count
	} else {
		panic(count) // never
	}
}
`,
  };
  const base = {
    'go.mod': 'module shop\n\ngo 1.21\n',
    'shop_test.go':
      'package shop\n\nimport (\n\t"shop/cart"\n\t"testing"\n)\n\nfunc TestTotal(t *testing.T) { cart.Total(1) }\n',
  };
  const settings = { testCommand: 'test -z "$(gofmt -l .)" && go test ./...' };
  await expectMeasured(files, base, { ran: 6, settings });
});

test('Rust with no_std and no warnings allowed', async () => {
  const files = {
    'src/lib.rs': `#![no_std]
#![forbid(warnings, unsafe_code, rust_2018_idioms, unused_results, unused_qualifications)]

const fn most() -> u8 { 9 }

pub fn total(count: Option<u8>) -> u8 {
    #[cfg(windows)]
    let count = count.or(Some(1)); // never
    match count.map(|n| n + 1) {
        Some(n) if n > most() => most(), // never
        Some(n) => n,
        None => {
            0 // never
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn adds() { assert_eq!(super::total(Some(1)), 2); }
}
`,
  };
  const base = {
    'Cargo.toml': '[package]\nname = "cart"\nversion = "1.0.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
  };
  await expectMeasured(files, base, { ran: 3, unmeasured: { 'src/lib.rs': 'No mark can stand inside a const fn.' } });
});

test('Java with every warning an error', async () => {
  const files = {
    'shop/Cart.java': `package shop;

public record Cart(int count) {
  Cart(String count) {
    this(Integer.parseInt(count));
  }
  Cart(long count, int more) {
    this(more);
  }
  int total() {
    java.util.List.of(count).forEach(each -> String.valueOf(each));
    final int total;
    if (count > 0) total = java.util.Optional.of(count).map(each -> each + 0).get();
    else
      throw new IllegalStateException(); // never
    return switch (total) {
      case 1 -> 1;
      default -> 2; // never
    };
  }
}
`,
  };
  const base = {
    'test/Main.java': `package shop;
class Main { public static void main(String[] words) { new Cart("1").total(); new Cart(1L, 1); } }`,
  };
  const settings = { setupCommand: 'javac -Xlint:all -Werror -d out */*.java', testCommand: 'java -cp out shop.Main' };
  await expectMeasured(files, base, { ran: 9, settings });
});

test('C89 and C++ with every warning an error, and a Makefile that knows no headers', async () => {
  const files = {
    'box.hpp': `constexpr int most() { return 9; }
template <class T> T capped(T value) {
  const auto cap = [&] { return value > most() ? most() : value; };
  return cap();
}
inline int idle() {
  return 0; // never
}
`,
    'cart.c': `#include <errno.h>
#define EACH(i) for (i = 0; i < 2; i++)
int total(int count);
int total(int count) {
  int sum = 0;
  int i;
  errno = 0;
  EACH(i) sum += count;
  if (errno)
    goto fail; /* never */
  return sum;
fail:
  return -1; /* never */
}
`,
  };
  const base = {
    'test/main.cc': `#include "../box.hpp"
extern "C" int total(int);
int main() { return capped(total(1)) != 2; }
`,
    Makefile: `FLAGS = -O2 -Wall -Wextra -Wshadow -Wconversion -Wredundant-decls -pedantic -Werror
main: main.o cart.o ; g++ -o $@ $^
main.o: test/main.cc ; g++ -std=c++17 $(FLAGS) -Wold-style-cast -c $<
cart.o: cart.c ; gcc -std=c89 $(FLAGS) -Wmissing-prototypes -Wnested-externs -c $<
`,
  };
  await expectMeasured(files, base, {
    ran: 8,
    settings: { setupCommand: 'make', testCommand: './main && ./main' },
    unmeasured: {
      'box.hpp': 'No mark can stand inside a constexpr function.',
      'cart.c': 'No mark can stand inside a macro.',
    },
  });
});
