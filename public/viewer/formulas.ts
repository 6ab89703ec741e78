// Draws a typeset formula. Loaded when the first one comes near the screen.
import rules from 'temml/dist/Temml-Local.css' with { type: 'text' };
import type { MathNode } from '../markdown/tree.ts';

const MATHML = 'http://www.w3.org/1998/Math/MathML';
const ACTIVE_ATTRIBUTE = /^on|href|src/i;
/** Only a font made for mathematics stretches brackets. Windows, macOS and Linux each have some. */
const FONTS = ['Cambria Math', 'STIX Two Math', 'Latin Modern Math', 'DejaVu Math TeX Gyre'];

// Temml's own font is left out, since the page loads none.
const styles = new CSSStyleSheet();
styles.replaceSync(rules.replace(/@font-face\s*\{[^}]*\}/, ''));
styles.insertRule(`:host > math { font-family: "${FONTS.join('", "')}", math }`);

/** No markup is parsed, and every element is MathML. */
function build(node: MathNode): Node {
  if (typeof node === 'string') return new Text(node);
  const element = document.createElementNS(MATHML, node.type);
  for (const [name, value] of Object.entries(node.attributes)) {
    // The page's policy forbids a style attribute.
    if (name === 'style') element.style.cssText = value;
    else if (!ACTIVE_ATTRIBUTE.test(name)) element.setAttribute(name, value);
  }
  if (node.classes.length > 0) element.setAttribute('class', node.classes.join(' '));
  Object.assign(element.style, node.style);
  element.append(...node.children.map(build));
  return element;
}

/** A shadow root keeps the formula's styles from the page, and its text from the selection. */
export function drawFormula(nodes: MathNode[]): HTMLElement | undefined {
  if (nodes.length === 0) return undefined;
  const host = document.createElement('div');
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [styles];
  root.append(...nodes.map(build));
  return host;
}
