// Added to the end of a marked file, as one line. It is ES2015, and holds no import for a bundler to follow.
// biome-ignore lint/correctness/noUnusedVariables: the marks call it, once the capitals are replaced.
function MARK(index) {
  if (MARK[index]) return;
  const entry = ENTRY_PREFIX + index;
  const name = entry.split('/').pop();
  const ways = [
    // Tests often mock the usual ways to write a file.
    (host) => {
      const fs = host.process.getBuiltinModule('fs');
      try {
        fs.symlinkSync(name, entry);
      } catch (_exists) {}
      return fs.readlinkSync(entry) === name;
    },
    // For Node before 20.16, and where all of `fs` is mocked.
    (host) => {
      const options = { file: '/bin/ln', args: ['ln', '-sfn', name, entry], stdio: [{ type: 'ignore' }] };
      return host.process.binding('spawn_sync').spawn(options).status === 0;
    },
    (host) => {
      const request = new host.XMLHttpRequest();
      request.open('GET', `http://127.0.0.1:PORT/${name}`, false);
      request.send();
      return request.responseText === name;
    },
  ];
  const hosts = [
    () => globalThis,
    // A context of `vm` has no `process`, but its global object was made by code that has.
    () => globalThis.constructor.constructor('return this')(),
  ];
  for (let at = 0; at < ways.length * 2 && !MARK[index]; at++) {
    try {
      MARK[index] = ways[at >> 1](hosts[at % 2]());
    } catch (_unavailable) {}
  }
  // This fails the run, which then shows nothing of what did not run.
  if (!MARK[index]) throw new Error('Refuter cannot record here that a statement ran.');
}
