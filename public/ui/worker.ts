// Starts the page's workers, and no other script.

const SCRIPTS = ['changes.js', 'findings.js', 'tex.js'] as const;

type Script = (typeof SCRIPTS)[number];
declare const trustedTypes: { createPolicy<T>(name: string, rules: T): T } | undefined;

const rules = {
  createScriptURL: (script: Script): string => (SCRIPTS.includes(script) ? script : 'findings.js'),
};
const policy =
  typeof trustedTypes === 'undefined' ? rules : trustedTypes.createPolicy('worker', rules);

export const startWorker = (script: Script): Worker =>
  new Worker(policy.createScriptURL(script), { type: 'module' });

export const nextMessage = <Result>(worker: Worker): Promise<Result> =>
  new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
  });

/** Runs a worker once. */
export function inWorker<Result>(script: Script, input: unknown): Promise<Result> {
  const worker = startWorker(script);
  worker.postMessage(input);
  return nextMessage<Result>(worker).finally(() => worker.terminate());
}
