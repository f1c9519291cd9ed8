/** Git's smart HTTP protocol for a private repository, served by git itself. */
import { spawnSync } from 'node:child_process';
import { answer } from './github-server.ts';

export function serveGit(origin, tokens, request, url, raw) {
  const password = Buffer.from(request.headers.authorization?.replace(/^basic /i, '') ?? '', 'base64').toString();
  if (!tokens.some((token) => password.endsWith(`:${token}`))) {
    return answer(401, undefined, { 'www-authenticate': 'Basic realm="GitHub"' });
  }
  const { stdout } = spawnSync('git', ['http-backend'], {
    input: raw,
    env: {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: origin,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
      PATH_INFO: url.pathname.replace(/^\/[^/]+\/[^/]+/, ''),
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'] ?? '',
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
    },
  });
  const end = stdout.indexOf('\r\n\r\n');
  const lines = stdout.toString('latin1', 0, end).split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
  return answer(Number.parseInt(Status, 10), stdout.subarray(end + 4), headers);
}
