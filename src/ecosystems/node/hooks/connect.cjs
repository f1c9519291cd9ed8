// Loaded into each Node process of setup. Node's own `fetch` and `https` ask no proxy, so this sends every connection
// to another host through the relay. It stands below TLS, so certificates are checked against the real name.
const net = require('node:net');
const proxy = require('./proxy.json');

// Through a proxy, Yarn makes a new TLS connection for each request, and takes three times as long. Here it needs none.
const npmProxy = /\/yarn[^/]*$/.test(process.argv[1]) ? 'false' : proxy.url;
Object.assign(process.env, { npm_config_proxy: npmProxy, npm_config_https_proxy: npmProxy });
delete process.env.YARN_HTTP_PROXY;
delete process.env.YARN_HTTPS_PROXY;

const { connect } = net.Socket.prototype;

net.Socket.prototype.connect = function (...given) {
  const [first, ...rest] = given.flat();
  const options = typeof first === 'object' ? first : { port: first, host: rest[0] };
  const { host, port, path } = options || {};
  if (path || !host || typeof host !== 'string' || proxy.local.includes(host)) return connect.apply(this, given);

  // Only the program's own socket keeps it running.
  const entrance = net.createServer({ allowHalfOpen: true }, (client) => {
    entrance.close();
    tunnel(client.unref(), `${net.isIPv6(host) ? `[${host}]` : host}:${port}`);
  });
  // With no host to look up, the port is known at once.
  entrance.listen({ port: 0, exclusive: true }).unref();
  const listeners = rest.filter((each) => typeof each === 'function');
  return connect.call(this, { ...options, host: proxy.host, port: entrance.address().port }, ...listeners);
};

function tunnel(client, path) {
  const relay = net.connect({ host: proxy.host, port: proxy.port, allowHalfOpen: true }).unref();
  client.on('error', () => {}).on('close', () => relay.end());
  require('node:http')
    .request({ method: 'CONNECT', path, createConnection: () => relay })
    .on('connect', ({ statusCode }, _, early) => {
      if (statusCode !== 200) return client.destroy();
      client.write(early);
      require('node:stream').pipeline(client, relay, client, () => {});
    })
    .on('error', () => client.destroy())
    .end();
}
