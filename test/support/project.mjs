// A project of several files, with or without git.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { client, sandbox, start } from './command.mjs';

/** `files` maps a path in the project to its content. */
export function write(box, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(box.cwd, path)), { recursive: true });
    writeFileSync(join(box.cwd, path), content);
  }
}

export function project(t, files) {
  const box = sandbox(t);
  write(box, files);
  return box;
}

export function git({ cwd, env }, ...args) {
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...author, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

/** Starts a review, and loads it as a page does. */
export async function opened(t, box, args, options) {
  const { link, done } = start(t, args, { box, ...options });
  const page = client(await link);
  return { page, review: await page.review(), link: await link, done };
}

export const pathsOf = ({ docs }) => docs.map(({ path }) => path);
