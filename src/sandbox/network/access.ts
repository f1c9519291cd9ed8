import { EventEmitter, once } from 'node:events';
import { atAddress, type Endpoint, endpointName, isInRange, isLocalhost, matchesHost } from '../../core/hosts.ts';

/** What one side's setup may reach. */
export interface Access {
  /** Waits until the answer is certain, which may be when base's setup ends. */
  allows(endpoint: Endpoint): Promise<boolean>;
  /** Whether an allowed host may be dialled at an address that its name led to. */
  allowsAddress(endpoint: Endpoint, address: string): boolean;
  /** Whether settings or base's files name it, and not merely base's setup. */
  isNamed(endpoint: Endpoint): Promise<boolean>;
  /** Waits until `allows` has nothing more to wait for. */
  settled(): Promise<unknown>;
}

export interface AllowedHosts {
  /** The patterns of `setup-hosts`. */
  setupHosts: string[];
  /** The public registries, and what the job's settings and base's files name. Called once, and only for a setup. */
  named(): Promise<Endpoint[]>;
  /** Runs base's setup, with the trusted access, or waits for the run that has begun. Called at most once. */
  setUpBase(): Promise<unknown>;
}

/** Where clouds hand out a machine's credentials: the link-local ranges, and the addresses of AWS, Alibaba and Azure. */
const METADATA = ['169.254.0.0/16', 'fe80::/10', 'fd00:ec2::/32', '100.100.100.200', '168.63.129.16'];
const THIS_MACHINE = ['127.0.0.0/8', '0.0.0.0/8', '::/127'];

/** Base may reach anything. Head may reach what is named, and what base's setup asks for at any time. */
export function setupAccess({ setupHosts, named, setUpBase }: AllowedHosts): Record<'trusted' | 'untrusted', Access> {
  const askedByBase = new Set<string>();
  const base = new EventEmitter().setMaxListeners(0);
  let baseEnded: Promise<unknown> | undefined;
  let namedKeys: Promise<Set<string>> | undefined;
  const patternsFor = (endpoint: Endpoint): string[] => setupHosts.filter((pattern) => matchesHost(pattern, endpoint));

  async function isNamed(endpoint: Endpoint): Promise<boolean> {
    namedKeys ??= named().then((endpoints) => new Set(endpoints.map(keyOf)));
    return (await namedKeys).has(keyOf(endpoint)) || patternsFor(endpoint).length > 0;
  }

  function settled(): Promise<unknown> {
    // Whoever else needs base reports why it could not be set up.
    baseEnded ??= setUpBase().catch(() => {});
    return baseEnded;
  }

  async function isAskedByBase(key: string): Promise<boolean> {
    if (!askedByBase.has(key)) await Promise.race([once(base, `asked ${key}`), settled()]);
    return askedByBase.has(key);
  }

  return {
    trusted: {
      async allows(endpoint) {
        askedByBase.add(keyOf(endpoint));
        base.emit(`asked ${keyOf(endpoint)}`);
        return true;
      },
      allowsAddress: () => true,
      isNamed,
      settled,
    },
    untrusted: {
      allows: async (endpoint) => (await isNamed(endpoint)) || isAskedByBase(keyOf(endpoint)),
      allowsAddress(endpoint, address) {
        if (patternsFor(atAddress(endpoint, address)).length > 0) return true;
        // Anyone may own a name under a wildcard, and point it at this machine.
        const patterns = patternsFor(endpoint);
        const isOnlyUnderWildcard = patterns.length > 0 && patterns.every((pattern) => pattern.startsWith('*'));
        const closed = isOnlyUnderWildcard ? [...METADATA, ...THIS_MACHINE] : METADATA;
        return !closed.some((range) => isInRange(address, range));
      },
      isNamed,
      settled,
    },
  };
}

function keyOf({ host, port }: Endpoint): string {
  return endpointName({ host: isLocalhost(host) ? 'localhost' : host, port });
}
