// Writes the CycloneDX SBOM and the third-party notices, from what esbuild put into the bundles.
// Neither holds a time or a path of the machine, so that two builds are the same.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** It comes bundled, and the build copies it, so no metafile names it. */
const MERMAID = 'node_modules/mermaid';

const read = (path) => readFileSync(path, 'utf8');
const purl = (name, version) => `pkg:npm/${name.replace('@', '%40')}@${version}`;

function bundledFolders(metafiles) {
  const inputs = metafiles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap((each) => Object.entries(each.inputs)),
  );
  const used = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  const folders = used.flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set([...folders, MERMAID])].sort();
}

function component(folder, locked) {
  const { name, version, license } = JSON.parse(read(`${folder}/package.json`));
  const { integrity } = locked[folder.slice(folder.indexOf('node_modules/'))];
  const content = Buffer.from(integrity.replace('sha512-', ''), 'base64').toString('hex');
  const id = purl(name, version);
  const licenses = [{ expression: license }];
  const hashes = [{ alg: 'SHA-512', content }];
  return { type: 'library', 'bom-ref': id, name, version, purl: id, licenses, hashes };
}

function licenceText(folder) {
  const file = readdirSync(folder)
    .sort()
    .find((each) => /^licen[cs]e/i.test(each));
  const text = file
    ? read(`${folder}/${file}`).trim()
    : 'The package declares this licence, and holds no text of it.';
  const banners =
    folder === MERMAID
      ? read(`${folder}/dist/mermaid.min.js`).match(/^\/\*! Bundled.*?^\*\/$/gms)
      : [];
  return [text, ...banners].join('\n\n');
}

/** Each distinct text once, under the names of all the libraries that have it. */
function notices(folders, components) {
  const names = new Map();
  for (const [index, { name, version, licenses }] of components.entries()) {
    const text = licenceText(folders[index]);
    names.set(text, `${names.get(text) ?? ''}${name} ${version} (${licenses[0].expression})\n`);
  }
  return [...names].map(([text, named]) => `\n${'='.repeat(80)}\n${named}\n${text}\n`).join('');
}

export function writeSbom(metafiles) {
  const { name, version, license } = JSON.parse(read('package.json'));
  const locked = JSON.parse(read('package-lock.json')).packages;
  const folders = bundledFolders(metafiles);
  const components = folders.map((folder) => component(folder, locked));
  const bom = {
    bomFormat: 'CycloneDX',
    specVersion: '1.5',
    version: 1,
    metadata: {
      component: {
        type: 'application',
        'bom-ref': name,
        name,
        version,
        licenses: [{ expression: license }],
      },
    },
    components,
    dependencies: [{ ref: name, dependsOn: components.map((each) => each.purl) }],
    // Mermaid's own bundle holds further libraries, and does not give their versions.
    compositions: [
      { aggregate: 'incomplete', assemblies: [components[folders.indexOf(MERMAID)].purl] },
    ],
  };
  writeFileSync('dist/sbom.cdx.json', `${JSON.stringify(bom, null, 2)}\n`);
  writeFileSync(
    'dist/THIRD-PARTY-NOTICES.txt',
    `The page and the command include these libraries.\n${notices(folders, components)}`,
  );
}
