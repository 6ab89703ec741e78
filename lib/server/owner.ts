// Whose program is at the other end of a connection. Linux lists every socket with its owner.
import { readFile } from 'node:fs';
import type { Socket } from 'node:net';
import { promisify } from 'node:util';
import { isWsl } from '../system/platform.ts';

const ESTABLISHED = '01';

interface Row {
  /** As in `0100007F:1F90`. */
  local: string;
  remote: string;
  state: string;
  uid: number;
}

/** `  3: 0100007F:1F90 0100007F:A1B2 01 00000000:00000000 00:00000000 00000000  1000 …` */
function parseRow(line: string): Row {
  // A socket of IPv6 that speaks IPv4 has this before its address.
  const plain = line.replace(/\b0{16}FFFF0000/g, '');
  const [, local = '', remote = '', state, , , , uid] = plain.trim().split(/\s+/);
  return { local, remote, state, uid: Number(uid) };
}

const portSuffix = (port = 0): string => `:${port.toString(16).toUpperCase().padStart(4, '0')}`;

async function rowsOn(port: string): Promise<Row[]> {
  // Loading node:fs/promises would delay each start by a millisecond.
  const read = (name: string): Promise<string> =>
    promisify(readFile)(`/proc/net/${name}`, 'latin1').catch(() => '');
  const tables = await Promise.all([read('tcp'), read('tcp6')]);
  const lines = tables.join('\n').split('\n');
  return lines.filter((line) => line.includes(`${port} `)).map(parseRow);
}

/** Root can read anything of ours anyway. Under sudo, the browser is still the user's own. */
const isTrusted = (uid: number): boolean =>
  [0, process.getuid?.(), Number(process.env.SUDO_UID)].includes(uid);

/** False where the system cannot tell, as on macOS and Windows. */
export async function isAnotherUsers({ localPort, remotePort }: Socket): Promise<boolean> {
  if (process.platform !== 'linux') return false;
  const ourPort = portSuffix(localPort);
  const theirPort = portSuffix(remotePort);
  const rows = await rowsOn(ourPort);
  // Not even our listener is there, so this kernel keeps no such list. WSL 1 is one.
  if (rows.length === 0) return false;

  // A socket that was closed is listed as root's, so only open ones count.
  const open = rows.filter(({ state }) => state === ESTABLISHED);
  const ours = open.filter((row) => row.local.endsWith(ourPort) && row.remote.endsWith(theirPort));
  if (ours.length === 0) return true;
  return ours.some(({ local, remote }) => {
    const theirs = open.find((row) => row.local === remote && row.remote === local);
    // Under WSL the browser runs in Windows, whose sockets are not listed.
    return theirs ? !isTrusted(theirs.uid) : !isWsl();
  });
}
