// The person: opens the link that the browser was given, reads the page and answers in it.
import { button, comment, openPage, previewIfApproved } from '../../support/browser.mjs';

export async function openReview(t, m) {
  const page = await openPage(t, await m.nextLink());
  const visible = (locator) => locator.filter({ visible: true }).first().waitFor();
  return {
    comment: (words, body, more) => comment(page, words, body, more),
    preview: () => previewIfApproved(page),
    press: (name) => button(page, name).click(),
    async shows(...texts) {
      for (const text of texts) await visible(page.getByText(text));
    },
    async showsChange(removed, added) {
      await visible(page.locator('main del', { hasText: removed }));
      await visible(page.locator('main ins', { hasText: added }));
    },
  };
}

export const isListening = (link) =>
  fetch(link).then(
    () => true,
    () => false,
  );
