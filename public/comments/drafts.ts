// Keeps the draft across a reload or a closed tab. It is sealed under a key that dies with the command.
import { type Draft, onUpdate, say, state, update } from '../state.ts';

const PLACE = `contextbridge:draft:${location.pathname}`;
const AES = 'AES-GCM';

const bytesOf = (base64: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

function base64Of(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192)
    binary += String.fromCharCode.apply(null, bytes.subarray(at, at + 8192) as never);
  return btoa(binary);
}

interface Store {
  storage(): Storage;
  seal(text: string): Promise<string>;
  /** Rejects what another run sealed. */
  unseal(sealed: string): Promise<string>;
}

function sealedStore(secret: string): Store {
  const key = crypto.subtle.importKey(
    'raw',
    bytesOf(secret.replaceAll('-', '+').replaceAll('_', '/')),
    AES,
    false,
    ['encrypt', 'decrypt'],
  );
  return {
    storage: () => localStorage,
    async seal(text) {
      const iv = crypto.getRandomValues(new Uint8Array(12));
      return (
        base64Of(iv) +
        base64Of(
          new Uint8Array(
            await crypto.subtle.encrypt(
              { name: AES, iv },
              await key,
              new TextEncoder().encode(text),
            ),
          ),
        )
      );
    },
    async unseal(sealed) {
      const bytes = bytesOf(sealed);
      return new TextDecoder().decode(
        await crypto.subtle.decrypt(
          { name: AES, iv: bytes.slice(0, 12) },
          await key,
          bytes.slice(12),
        ),
      );
    },
  };
}

/** Plain HTTP away from localhost has no WebCrypto. There the draft lives only as long as the tab. */
const tabStore = (run: string): Store => ({
  storage: () => sessionStorage,
  seal: async (text) => run + text,
  unseal: async (sealed) => (sealed.startsWith(run) ? sealed.slice(run.length) : Promise.reject()),
});

/** Restores the draft, then saves each change. Gives the function that stops this and clears what was saved. */
export async function keepDrafts(): Promise<() => void> {
  const { draftKey } = state.review;
  const store = crypto.subtle ? sealedStore(draftKey) : tabStore(draftKey.slice(0, 8));
  let saved: Draft = { notes: state.notes.length > 0 ? [] : state.notes, general: '' };
  let queue: Promise<unknown> = Promise.resolve();
  let stopped = false;
  let warned = false;
  let behind = false;

  async function restore(adding: boolean): Promise<void> {
    try {
      saved = JSON.parse(await store.unseal(store.storage().getItem(PLACE) ?? ''));
      // Each tab has its own editor. Closing it from another would turn the next letters into shortcuts.
      if (!adding) saved.editing = saved.notes.find(({ id }) => id === state.editing)?.id;
      // The page can be typed in before this first resolves.
      const typed = adding ? state : { notes: [], general: '', editing: undefined };
      update({
        notes: typed.notes.length > 0 ? [...saved.notes, ...typed.notes] : saved.notes,
        general: saved.general + typed.general,
        editing: typed.editing ?? saved.editing,
      });
    } catch {
      // There is no draft, or it is an earlier run's.
    }
  }

  function save(): void {
    const { notes, general, editing } = state;
    if (
      stopped ||
      (notes === saved.notes && general === saved.general && editing === saved.editing)
    )
      return;
    const draft = { notes, general, editing };
    [saved, behind] = [draft, true];
    queue = queue
      .then(async () => {
        const sealed = draft === saved && (await store.seal(JSON.stringify(draft)));
        if (sealed && !stopped) store.storage().setItem(PLACE, sealed);
        behind = draft !== saved;
      })
      .catch(() => {
        if (!warned)
          say('This browser cannot store drafts, so a reload would lose them.', { toast: true });
        warned = true;
      });
  }

  await restore(true);
  onUpdate(save);
  save();
  // Sealing takes a moment, and storage may be off or full.
  addEventListener('beforeunload', (event) => behind && !stopped && event.preventDefault());
  // Another tab of this browser has the same review open.
  addEventListener('storage', ({ key }) => key === PLACE && !stopped && restore(false));
  return () => {
    if (stopped) return;
    stopped = true;
    queue
      .then(() => store.unseal(store.storage().getItem(PLACE) ?? ''))
      .then(
        () => store.storage().removeItem(PLACE),
        () => {},
      );
  };
}
