// `plan` and `open`: review files and folders, or what is piped in.
import { NOUNS } from '../review/instructions.ts';
import { readDocuments } from '../sources/documents.ts';
import type { Call } from './call.ts';
import { answer } from './conduct.ts';

export async function run({ name, args, flags }: Call): Promise<number> {
  const { review, reread } = await readDocuments(name === 'plan' ? 'plan' : 'file', args);
  const resubmit = `Run \`contextbridge ${name}\` again with the revised ${NOUNS[review.kind]}.`;
  return answer({ ...review, wording: { resubmit } }, flags, { reread });
}
