// All that the page takes from micromark, as published. It is built as a file of its own, so that
// the browser compiles it beside the rest of the page.
export { parse, postprocess, preprocess } from 'micromark';
export { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
export { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal';
export { gfmFootnote } from 'micromark-extension-gfm-footnote';
export { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
export { gfmTable } from 'micromark-extension-gfm-table';
export { gfmTaskListItem } from 'micromark-extension-gfm-task-list-item';
export { decodeString } from 'micromark-util-decode-string';
export { normalizeIdentifier } from 'micromark-util-normalize-identifier';
