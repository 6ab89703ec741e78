// Runs one of the page's two workers, once.

type Script = 'changes.js' | 'findings.js';
declare const trustedTypes: { createPolicy<T>(name: string, rules: T): T } | undefined;

const rules = {
  createScriptURL: (script: Script): string => (script === 'changes.js' ? script : 'findings.js'),
};
const policy =
  typeof trustedTypes === 'undefined' ? rules : trustedTypes.createPolicy('worker', rules);

export function inWorker<Result>(script: Script, input: unknown): Promise<Result> {
  const worker = new Worker(policy.createScriptURL(script), { type: 'module' });
  worker.postMessage(input);
  return new Promise<Result>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
  }).finally(() => worker.terminate());
}
