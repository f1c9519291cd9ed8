/** What the stand-ins for GitHub's services share: a server on loopback that answers in JSON. */
import { createServer, type IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';

export const answer = (status, body = undefined, headers = {}) => ({ status, body, headers });

export async function serve(respond: (request: IncomingMessage, url: URL, raw: Buffer) => unknown) {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    const { status, body, headers } = await buffer(request)
      .then((raw) => respond(request, url, raw))
      .catch((error) => answer(400, { message: `the stand-in failed: ${error.stack}` }));
    const isJson = body !== undefined && !Buffer.isBuffer(body);
    response.writeHead(status, { ...(isJson && { 'content-type': 'application/json' }), ...headers });
    response.end(isJson ? JSON.stringify(body) : body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(resolve);
        server.closeAllConnections();
      }),
  };
}
