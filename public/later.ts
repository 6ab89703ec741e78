// What the first screen does without. It loads right after, so that it is there even if the command then dies.
export { dialog, feedback, syncDialog } from './chrome/dialogs.ts';
export { followOutline, listHeadings, outline } from './chrome/outline.ts';
export { keepDrafts } from './comments/drafts.ts';
export { onClick } from './document/clicks.ts';
export { keepScroll } from './document/scroll.ts';
