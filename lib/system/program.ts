// Finds a program on Windows, where npm installs `name.cmd`: a batch file that only a shell can
// run.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';

/** What to run in place of `name`. `npmPackage` is the package that would have installed it. */
export function windowsProgram(
  name: string,
  npmPackage: string | undefined,
  path: string,
): string[] {
  if (isAbsolute(name)) return [name];
  // Windows itself would try the current folder first, which is the project's.
  const folders = path.split(';').map((folder) => folder.replaceAll('"', ''));
  for (const folder of folders.filter(isAbsolute)) {
    if (existsSync(join(folder, `${name}.exe`))) return [join(folder, `${name}.exe`)];
    if (!existsSync(join(folder, `${name}.cmd`))) continue;
    const entry = npmPackage ? declaredEntry(name, packageFolder(folder, npmPackage)) : '';
    if (/\.[cm]?js$/i.test(entry)) return [process.execPath, entry];
    if (/\.exe$/i.test(entry)) return [entry];
    throw new Error(
      `${join(folder, `${name}.cmd`)} is not in a known npm layout, ` +
        'and cannot be run without a shell. ' +
        `Install ${npmPackage ?? name} with npm, or put ${name}.exe on PATH.`,
    );
  }
  throw new Error(`${name} is not on PATH.`);
}

/** A project has its shims in node_modules/.bin. A global prefix has them beside node_modules. */
function packageFolder(folder: string, npmPackage: string): string {
  return resolve(
    basename(folder) === '.bin' ? dirname(folder) : join(folder, 'node_modules'),
    npmPackage,
  );
}

/** The file that the package declares for this command, or '' if it is not in the package. */
function declaredEntry(name: string, root: string): string {
  try {
    const { bin } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    const entry = resolve(root, typeof bin === 'string' ? bin : bin[name]);
    return entry.startsWith(root + sep) && existsSync(entry) ? entry : '';
  } catch {
    return '';
  }
}
