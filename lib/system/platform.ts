// What kind of system this is.
import { release } from 'node:os';

export const isWsl = (env = process.env): boolean =>
  !!env.WSL_DISTRO_NAME || /microsoft/i.test(release());
