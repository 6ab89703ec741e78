// A box that scrolls sideways, and shows a sign at each edge where it cuts something off. Nothing
// else in a document may clip its text.
import { html, type TemplateResult } from 'lit-html';
import { ref } from 'lit-html/directives/ref.js';

function signEdges(box: Element): void {
  const isFromRight = box.matches(':dir(rtl)');
  const hidden = box.scrollWidth - box.clientWidth;
  // From the right, `scrollLeft` counts down from zero.
  const left = box.scrollLeft + (isFromRight ? hidden : 0);
  box.parentElement?.classList.toggle('cut-left', left >= 1);
  box.parentElement?.classList.toggle('cut-right', hidden - left >= 1);
}

const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) signEdges(target.closest('.scrolls') as Element);
});

function watch(box: Element | undefined): void {
  if (!box?.firstElementChild) return;
  resizes.observe(box);
  resizes.observe(box.firstElementChild);
}

const onScroll = ({ target }: Event): void => signEdges(target as Element);

export function scroller(content: unknown): TemplateResult {
  return html`<div class="scroller"><div
    class="scrolls"
    tabindex="0"
    ${ref(watch)}
    @scroll=${onScroll}
  ><div>${content}</div></div></div>`;
}
