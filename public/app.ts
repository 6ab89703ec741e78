// The entry point: gets the review, draws the first screen, and then starts everything else.
import { render } from 'lit-html';
import { onViewerEvent } from './ui/clicks.ts';
import { noteLeftOpen, resumeWriting } from './ui/commenting.ts';
import { main, onViewerEvents } from './ui/documents.ts';
import { listenToKeys } from './ui/keys.ts';
import { notice } from './ui/notices.ts';
import { open } from './ui/opening.ts';
import { drawPageOnUpdate, drawRestOfPage } from './ui/page.ts';
import { listenToSelection } from './ui/picking.ts';
import { loadReview, takeTyped, tidyAddress } from './ui/session.ts';
import { guardAgainstSlips } from './ui/slips.ts';
import { reportFailure } from './ui/status.ts';
import { firstScreen } from './viewer/schedule.ts';

function loadStyles(href: string): Promise<unknown> {
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href });
  document.head.append(link);
  return new Promise((resolve) => Object.assign(link, { onload: resolve, onerror: resolve }));
}

async function startTheRest(): Promise<typeof import('./ui/later.ts')> {
  await firstScreen;
  tidyAddress();
  drawRestOfPage();
  const [later] = await Promise.all([import('./ui/later.ts'), loadStyles('later.css')]);
  later.start();
  return later;
}

async function start(): Promise<void> {
  const review = await loadReview((why) => render(notice('No review to show', why), document.body));
  if (!review) return;
  main.ariaBusy = 'true';
  onViewerEvents(onViewerEvent);
  drawPageOnUpdate();
  const { allShown } = await open(review);
  guardAgainstSlips();
  const rest = startTheRest().catch(reportFailure('load all of itself'));
  // A rewrite's editor is part of the rest. Until it is there, what is typed is only collected.
  const later = noteLeftOpen()?.isRewrite ? await rest : undefined;
  listenToKeys();
  listenToSelection();
  resumeWriting(takeTyped(), later?.resumeRewrite);

  await rest;
  await allShown;
  // With all its text and all its code, the page can outlive the command.
  main.ariaBusy = 'false';
}

start();
