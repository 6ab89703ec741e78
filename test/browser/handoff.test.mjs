// The page of a handoff shows and copies exactly what is sent.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, comment, review, select, textbox } from '../support/browser.mjs';
import { toyAgents } from '../support/toy-agents.mjs';

async function withPasswordDeleted(t) {
  const box = toyAgents(t);
  box.converse('ann', 'one', ['Log in with zebra77 and feed the okapi.', 'Leaves are ordered.']);
  const browser = { permissions: ['clipboard-read', 'clipboard-write'] };
  const session = await review(t, '', { args: ['handoff', 'bob'], box, browser });
  await comment(session.page, 'zebra77', '', { kind: 'Delete' });
  return session;
}

test('a deleted password does not come back in a replacement, and the preview is what is sent', async (t) => {
  const { page, done, box } = await withPasswordDeleted(t);
  await select(page, 'Log in with zebra77 and feed the okapi.');
  await button(page, 'Comment').click();
  await page.getByRole('radio', { name: 'Replace' }).check();
  const replacement = textbox(page, 'Replacement');
  await replacement.fill((await replacement.inputValue()).replace('okapi', 'tapir'));
  await button(page, 'Preview what the agent gets').click();
  const previewed = await page.getByRole('dialog').locator('pre').textContent();
  await page.keyboard.press('Escape');
  await button(page, 'Approve with notes').click();
  await done;
  const [sent] = box.stored('bob');
  assert.match(sent, /Log in with +and feed the tapir/);
  assert.doesNotMatch(sent, /zebra77/);
  assert.ok(sent.startsWith(previewed));
});

test('when the command has ended, what is copied is the edited handoff', async (t) => {
  const { page, child } = await withPasswordDeleted(t);
  child.kill('SIGKILL');
  await button(page, /^Copy (handoff|feedback)$/).click();
  await page.getByText(/ copied\.$/).waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /^\[contextbridge handoff v1.*feed the okapi/s);
  assert.doesNotMatch(copied, /zebra77/);
});
