// Draws a task's box. A press only tells of itself: a proposal for the box is what changes it.
import { html, nothing, type TemplateResult } from 'lit-html';
import { type Checkbox, spanOf } from '../markdown/tree.ts';
import { type Insert, isChanged, type Pen, take } from './pen.ts';

export function drawCheckbox(pen: Pen, node: Checkbox): TemplateResult {
  const flips = (insert: Insert): boolean =>
    'proposal' in insert &&
    insert.proposal.start === node.start &&
    insert.proposal.text === (node.checked ? '[ ]' : '[x]');
  const isFlipped = take(pen, node.end, flips).length > 0;
  const isChecked = node.checked !== isFlipped;
  const refuse = (event: Event): void => event.preventDefault();
  const onClick = (event: Event): void => {
    refuse(event);
    pen.emit({ type: 'task', box: spanOf(node) });
  };
  // It never takes the focus, so that no typed space can press it.
  const box = html`<input
    type="checkbox"
    class=${isFlipped ? 'proposed' : nothing}
    tabindex="-1"
    autocomplete="off"
    aria-label=${isChecked ? 'Done' : 'To do'}
    data-deliberate
    .checked=${isChecked}
    @mousedown=${refuse}
    @click=${onClick}
  />`;
  return isChanged(pen, node) ? html`<ins class="box">${box}</ins>` : box;
}
