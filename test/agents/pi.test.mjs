// The Pi candidate, on the oldest and the newest Pi that it was written for.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { usePi } from './support/candidates.mjs';
import { beginHandoff, count, headless, lastMessage } from './support/handing.mjs';
import { machine, put } from './support/machine.mjs';
import { PROGRAMS } from './support/programs.mjs';

const BRANCH_BACK = `export default (pi) => pi.registerCommand('back', {
  async handler(words, context) {
    const entry = context.sessionManager.getBranch().find((each) => JSON.stringify(each).includes(words));
    await context.navigateTree(entry.id, { summarize: false });
    context.ui.notify('Went back');
  },
});`;

for (const program of ['pi-old', 'pi']) {
  const name = `Pi ${PROGRAMS[program].version}`;
  async function withPi(t) {
    const box = await machine(t, 'pi', 'claude');
    usePi(box.bin, program);
    return box;
  }

  test(`${name} is resumed with only what is new, and its abandoned branch is never passed on`, async (t) => {
    const box = await withPi(t);
    put(join(box.home, '.pi/agent/extensions/back.ts'), BRANCH_BACK);
    await headless(box, 'claude', 'Feed the okapi', 'Leaves are ordered.');
    const pi = beginHandoff(box, 'pi', 'Pi has it.', '--yes');
    assert.equal(count(await pi.answered(), 'Leaves are ordered.'), 1);
    await pi.chat('Abandoned question', 'Abandoned answer');
    await pi.terminal.enter('/back Pi has it.');
    await pi.terminal.sees('Went back');
    await pi.chat('Kept question', 'Kept answer');
    await pi.leave();
    assert.equal(await lastMessage(box, 'pi'), 'Kept answer');

    const claude = beginHandoff(box, 'claude', 'Claude is back.', '--yes');
    const back = await claude.answered();
    assert.deepEqual(
      ['Kept answer', 'Abandoned', 'okapi'].map((words) => count(back, words)),
      [1, 0, 1],
    );
    await claude.leave();

    const again = beginHandoff(box, 'pi', 'Pi is back.', '--yes');
    const resumed = await again.answered();
    assert.deepEqual(
      ['Claude is back.', 'Kept answer', 'Abandoned', 'okapi'].map((words) =>
        count(resumed, words),
      ),
      [1, 1, 0, 1],
    );
    await again.leave();
  });

  test(`${name} keeps two projects apart whose folder names collide`, async (t) => {
    const box = await withPi(t);
    const folders = ['a-b', 'a/b'].map((folder) => join(box.cwd, folder));
    for (const [index, folder] of folders.entries()) {
      mkdirSync(folder, { recursive: true });
      box.models.pi.say(`Answer ${index}`);
      await box.run('env', '-C', folder, 'pi', '-p', `Question ${index}`);
    }
    assert.equal(readdirSync(join(box.home, '.pi/agent/sessions')).length, 1);
    for (const [index, folder] of folders.entries()) {
      const { stdout } = await box.run(
        'env',
        '-C',
        folder,
        'contextbridge',
        'handoff',
        'claude',
        '--dry-run',
      );
      assert.deepEqual(stdout.match(/(Question|Answer) \d/g), [
        `Question ${index}`,
        `Answer ${index}`,
      ]);
    }
  });

  test(`${name} gets the protocol beside the user's own skill and APPEND_SYSTEM.md`, async (t) => {
    const box = await withPi(t);
    const agent = join(box.home, '.pi/agent');
    const skills = ['contextbridge', 'handoff'];
    const skill = (id) =>
      `---\nname: ${id}\ndescription: My own ${id} skill\n---\nMy own ${id} steps.\n`;
    for (const id of skills) put(join(agent, 'skills', id, 'SKILL.md'), skill(id));
    put(join(agent, 'APPEND_SYSTEM.md'), 'My own rules.');
    await headless(box, 'claude', 'Feed the okapi', '/quit');

    const pi = beginHandoff(box, 'pi', 'Pi has it.', '--yes');
    const request = await pi.answered();
    for (const words of [
      'My own rules.',
      'My own handoff skill',
      'Only when the user asks you to hand the work',
    ]) {
      assert.equal(count(request, words), 1, words);
    }
    assert.equal(
      count(await pi.chat('/skill:handoff now', 'Skill done.'), 'My own handoff steps.'),
      1,
    );

    // What the protocol tells the model to run names this very conversation, and sends nothing.
    box.models.pi.say({ tool: 'bash', input: { command: 'contextbridge handoff claude' } });
    const told = await pi.chat('Hand over to Claude Code', 'Run it after leaving.');
    assert.match(told, /^contextbridge handoff claude --from=pi --session=[\w-]+$/m);
    await pi.leave();
    assert.deepEqual(readdirSync(join(agent, 'skills')), skills);
    for (const id of skills)
      assert.equal(readFileSync(join(agent, 'skills', id, 'SKILL.md'), 'utf8'), skill(id));
  });
}
