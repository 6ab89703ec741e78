// Mends the labels of a drawing, in Mermaid's frame.

/** How far apart in brightness, from 0 to 255, a label and its box must be. */
const LEAST_DIFFERENCE = 100;

/** The brightness of an element's fill on white paper. */
function brightnessOf(element: Element): number {
  const channels = getComputedStyle(element)
    .fill.match(/^rgb.*/)?.[0]
    .match(/[\d.]+/g);
  const [red, green, blue, alpha = 1] = channels?.map(Number) ?? [255, 255, 255];
  return (0.299 * red + 0.587 * green + 0.114 * blue) * alpha + 255 * (1 - alpha);
}

/** `style A fill:#222` leaves the label dark, and `color:#fff` alone leaves the box pale. */
export function makeLegible(node: Element): void {
  const shape = node.querySelector('rect, circle, ellipse, polygon, path');
  if (!shape) return;
  const ground = brightnessOf(shape);
  for (const words of node.querySelectorAll<SVGElement>('text, tspan')) {
    if (Math.abs(brightnessOf(words) - ground) >= LEAST_DIFFERENCE) continue;
    words.style.setProperty('fill', ground < 128 ? '#fff' : '#000', 'important');
  }
}

/** In a mind map's shapes, Mermaid starts a label that is not HTML at the centre. */
export function centre(label: SVGGElement): void {
  const { x, width } = label.getBBox();
  const top = label.transform.baseVal.consolidate()?.matrix.f ?? 0;
  label.setAttribute('transform', `translate(${-x - width / 2}, ${top})`);
}
