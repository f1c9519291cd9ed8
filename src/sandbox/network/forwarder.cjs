// Runs inside the sandbox, and leads from its loopback to the relay's socket.
// Usage: forwarder.cjs SOCKET PROXY_PORT [PORT...]. Each further port leads to the same one of the machine's loopback.
const { connect, createServer } = require('node:net');
const { pipeline } = require('node:stream');

const [path, proxyPort, ...machinePorts] = process.argv.slice(2);
const OPTIONS = { allowHalfOpen: true, noDelay: true };
const join = (client, relay) => pipeline(client, relay, client, () => {});

function toMachine(client, port) {
  client.on('error', () => {});
  require('node:http')
    .request({ method: 'CONNECT', path: `localhost:${port}`, createConnection: () => connect({ path, ...OPTIONS }) })
    .on('connect', ({ statusCode }, relay, early) => {
      if (statusCode !== 200) return client.destroy();
      client.write(early);
      join(client, relay);
    })
    .on('error', () => client.destroy())
    .end();
}

for (const port of machinePorts) {
  // A machine may have no IPv6.
  for (const host of ['127.0.0.1', '::1']) {
    createServer(OPTIONS, (client) => toMachine(client, port))
      .on('error', () => {})
      .listen(port, host);
  }
}
// Last, since the command starts as soon as this one listens.
createServer(OPTIONS, (client) => join(client, connect({ path, ...OPTIONS }))).listen(proxyPort, '127.0.0.1');
