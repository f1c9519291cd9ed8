// Runs in a network namespace that holds nothing but these servers. It starts them, runs its arguments, and prints
// what that printed and what each server was asked.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';

const LOGIN = `Basic ${btoa('ci:dummy p@ssword')}`;
const asked = { web: [], proxy: [] };

function web({ headers, url }, response) {
  asked.web.push(`${headers.host}${url}`);
  response.end('served\n');
}

/** A company's proxy. It alone knows the names under outside.test. */
const proxy = createServer(({ headers, url }, response) => {
  asked.proxy.push(url);
  response.writeHead(headers['proxy-authorization'] === LOGIN ? 200 : 407).end('served\n');
}).on('connect', ({ headers, url }, client) => {
  asked.proxy.push(`CONNECT ${url}`);
  if (headers['proxy-authorization'] !== LOGIN) return client.end('HTTP/1.1 407 No\r\n\r\n');
  client.write('HTTP/1.1 200 OK\r\n\r\n');
  return pipeline(client, connect(8080, '127.0.0.2'), client, () => {});
});

const servers = [
  createServer(web).listen(8080, '127.0.0.2'),
  ...[4873, 5000].map((port) => createServer(web).listen(port, '127.0.0.1')),
  proxy.listen(3128, '127.0.0.3'),
];
await Promise.all(servers.map((server) => once(server, 'listening')));
execFile(process.execPath, process.argv.slice(2), (_, stdout, stderr) => {
  process.stdout.write(JSON.stringify({ stdout, stderr, asked }), () => process.exit());
});
