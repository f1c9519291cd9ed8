import { shellWord, spaced } from '../../core/shell.ts';
import { type Engine, isBitnami } from './engine.ts';

export const redis: Engine = {
  images: /^(redis(-stack(-server)?)?|valkey)$/,
  programs: ({ name }) =>
    name.endsWith('valkey') ? ['valkey-server', 'redis-server'] : ['redis-server', 'valkey-server'],
  packages: () => ({ 'apt-get': 'redis-server', dnf: 'redis' }),
  productIn: (text) => (/valkey/i.test(text) ? 'Valkey' : 'Redis'),
  port: 6379,
  example: { image: 'redis' },
  initialise: () => '',
  start({ program, image, env }, port) {
    // The official images ignore these variables, so a suite that sets one there connects with no password.
    const password = isBitnami(image) && (env.VALKEY_PASSWORD || env.REDIS_PASSWORD);
    return spaced(
      // With any rule for saving, it saves when it stops.
      `exec ${shellWord(program)} --dir "$DATA" --port ${port} --save 86400 1`,
      password && `--requirepass ${shellWord(password)}`,
      image.name.includes('stack') && env.REDIS_ARGS,
      env.VALKEY_EXTRA_FLAGS,
    );
  },
  readyText: 'to accept connections',
  stopSignal: 'TERM',
};
