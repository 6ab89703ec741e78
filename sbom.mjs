// Writes the CycloneDX SBOM and the third-party notices, from what esbuild put into the bundles.
// Neither holds a time or a path of the machine, so that two builds are the same.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** It comes bundled, and the build copies it, so no metafile names it. */
const MERMAID = 'node_modules/@mermaid-js/tiny';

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
  const [licenses, hashes] = [[{ expression: license }], [{ alg: 'SHA-512', content }]];
  return { type: 'library', 'bom-ref': id, name, version, purl: id, licenses, hashes };
}

function notice(folder, { name, version, licenses }) {
  const file = readdirSync(folder)
    .sort()
    .find((each) => /^licen[cs]e/i.test(each));
  const text = file ? read(`${folder}/${file}`).trim() : 'Its package declares this licence, and holds no text of it.';
  const banners = folder === MERMAID ? read(`${folder}/dist/mermaid.tiny.js`).match(/^\/\*! Bundled.*?^\*\/$/gms) : [];
  return [`${'='.repeat(80)}\n${name} ${version} (${licenses[0].expression})`, text, ...banners].join('\n\n');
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
      component: { type: 'application', 'bom-ref': name, name, version, licenses: [{ expression: license }] },
    },
    components,
    dependencies: [{ ref: name, dependsOn: components.map((each) => each.purl) }],
    // Mermaid's own bundle holds further libraries, and its package does not list them.
    compositions: [{ aggregate: 'incomplete', assemblies: [components[folders.indexOf(MERMAID)].purl] }],
  };
  writeFileSync('dist/sbom.cdx.json', `${JSON.stringify(bom, null, 2)}\n`);
  const notices = folders.map((folder, index) => notice(folder, components[index]));
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', `The page includes these libraries.\n\n${notices.join('\n\n')}\n`);
}
