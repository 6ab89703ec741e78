// When work is done: after the first screen, a little at a time, and never ahead of input.

/** Lets input and painting through. Unlike a timer, it is not slowed in a background tab. */
export const pause = (): Promise<unknown> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  });

const afterPaint = (): Promise<unknown> =>
  new Promise((resolve) => {
    requestAnimationFrame(() => pause().then(resolve));
    // A tab in the background paints nothing.
    setTimeout(resolve, 100);
  });

/** Resolves once the first screen is on the display, so that no other work competes with it. */
export const firstScreen = new Promise<void>((resolve) => {
  const observer = new PerformanceObserver((list) => {
    if (list.getEntriesByName('first-contentful-paint').length > 0) resolve();
  });
  observer.observe({ type: 'paint', buffered: true });
  setTimeout(resolve, 300);
});

/** Does one piece of work, and says whether there was any. */
type Step = () => boolean;

const steps = new Set<Step>();
let working: Promise<void> | undefined;

async function work(): Promise<void> {
  await Promise.all([firstScreen, afterPaint()]);
  // A Set is walked in order, and also visits what is added on the way.
  for (const step of steps) {
    steps.delete(step);
    try {
      if (!step()) continue;
      steps.add(step);
    } catch (error) {
      reportError(error);
    }
    await pause();
  }
  working = undefined;
}

/** Repeats a step in idle time, in turn with the others, until it has nothing to do. */
export function whenIdle(step: Step): void {
  steps.add(step);
  working ??= work();
}

export function cancelIdle(step: Step): void {
  steps.delete(step);
}

export const allIdleWorkDone = (): Promise<void> => working ?? Promise.resolve();
