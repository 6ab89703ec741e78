// Claude Code inlines a file that the prompt names with @, and expands nothing inside that file.
import { basename } from 'node:path';
import { textAt, valueAt } from '../json.ts';
import { readBackwards } from '../jsonl.ts';
import type { Launcher } from '../launch.ts';
import { joinWhole } from '../pieces.ts';

/**
 * Claude Code inlines no file above 25,000 tokens, and a character may cost three. So a handoff
 * goes in pieces.
 */
const PIECE = /.{1,8000}$|.{0,7999}\n|.{1,8000}/gsu;
const NAME = /^handoff-([0-9a-f]{8})-(\d+)\.md$/;

export const launch: Launcher = {
  start({ id, text, receipt, resume, flags, save }) {
    const files = (text.match(PIECE) ?? []).map((piece, index) =>
      save(`handoff-${id}-${index + 1}.md`, piece),
    );
    const prompt = [
      receipt,
      'Read this handoff, in order:',
      ...files.map((file) => `@"${file}"`),
    ].join('\n');
    const args = [...flags, ...(resume ? [`--resume=${resume.id}`] : []), '--', prompt];
    return { program: 'claude', npmPackage: '@anthropic-ai/claude-code', args };
  },

  attached({ path = '' }) {
    const pieces = new Map<string, string[]>();
    for (const record of readBackwards(path)) {
      const file = valueAt(record, 'attachment', 'content', 'file');
      const [, id, number] = NAME.exec(basename(textAt(file, 'filePath'))) ?? [];
      if (!id) continue;
      const found = pieces.get(id) ?? [];
      found[Number(number) - 1] = textAt(file, 'content');
      pieces.set(id, found);
    }
    return joinWhole(pieces);
  },
};
