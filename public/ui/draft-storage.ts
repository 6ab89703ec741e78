// Keeps the draft across a reload or a closed tab, and shares it between tabs. It is sealed under
// a key that ends with the command.
//
// Each note has an entry of its own. So a key press seals little, and two tabs that write at once
// cannot undo each other's notes. The cipher is bundled because WebCrypto answers too late for a
// tab that is closing, and is absent over plain HTTP.
import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { managedNonce } from '@noble/ciphers/utils.js';
import { type Served, versionOf } from '../../lib/review/wire.ts';
import { type Draft, EMPTY_DRAFT, type Note, putNote, withoutNote } from '../model/draft.ts';
import { keysUnder, PREFIX, prefixOf } from './draft-keys.ts';

const NOTE = 'note-';
const PARTS = ['general', 'undo', 'redo', 'dismissed'] as const;
/** Storage that has no room for this much will soon refuse a comment. */
const PROBE_LENGTH = 4096;

/** One note or one part of the draft. A deleted note's `value` is null. */
export interface Entry {
  name: string;
  /** The version of the text in which its places count. */
  version: number;
  value: unknown;
}

export interface DraftStorage {
  read(): Entry[];
  /** Writes what differs between two drafts. Throws if storage is off or full. */
  write(before: Draft, after: Draft, review: Served): void;
  /** Removes what other runs left, and throws unless there is room. */
  prepare(): void;
  /** The entry that another tab has written, if the event tells of one. */
  entryIn(event: StorageEvent): Entry | undefined;
  clear(): void;
}

const bytesOf = (base64: string): Uint8Array =>
  Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

const base64Of = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

export function withEntry(draft: Draft, { name, value }: Entry): Draft {
  if (!name.startsWith(NOTE)) return { ...draft, [name]: value };
  return value ? putNote(draft, value as Note) : withoutNote(draft, name.slice(NOTE.length));
}

export const draftOf = (entries: Entry[]): Draft => entries.reduce(withEntry, EMPTY_DRAFT);

function differences(before: Draft, after: Draft): Omit<Entry, 'version'>[] {
  // Typing leaves all notes but one where they were.
  const old = before.notes.filter((note, index) => note !== after.notes[index]);
  const now = after.notes.filter((note, index) => note !== before.notes[index]);
  const notes = new Map<string, Note | null>(old.map(({ id }) => [id, null]));
  const unchanged = new Set(old);
  for (const note of now) {
    if (unchanged.has(note)) notes.delete(note.id);
    else notes.set(note.id, note);
  }
  const parts = PARTS.filter((name) => before[name] !== after[name]);
  return [
    ...parts.map((name) => ({ name, value: after[name] })),
    ...[...notes].map(([id, value]) => ({ name: NOTE + id, value })),
  ];
}

export function draftStorage(served: Served): DraftStorage {
  const ours = prefixOf(served);
  const secret = bytesOf(served.draftKey.replaceAll('-', '+').replaceAll('_', '/'));
  const cipher = () => managedNonce(xchacha20poly1305)(secret);

  const seal = (entry: Entry): string =>
    base64Of(cipher().encrypt(new TextEncoder().encode(JSON.stringify(entry))));

  function unseal(sealed: string | null): Entry | undefined {
    try {
      return JSON.parse(new TextDecoder().decode(cipher().decrypt(bytesOf(sealed ?? ''))));
    } catch {
      // It was removed, or sealed by another run.
      return undefined;
    }
  }

  return {
    read: () => keysUnder(ours).flatMap((key) => unseal(localStorage.getItem(key)) ?? []),
    write(before, after, review) {
      for (const difference of differences(before, after)) {
        const entry = { ...difference, version: versionOf(review) };
        localStorage.setItem(ours + entry.name, seal(entry));
      }
    },
    prepare() {
      for (const key of keysUnder(PREFIX)) if (!key.startsWith(ours)) localStorage.removeItem(key);
      localStorage.setItem(`${ours}probe`, '-'.repeat(PROBE_LENGTH));
      localStorage.removeItem(`${ours}probe`);
    },
    entryIn: ({ key, newValue }) => (key?.startsWith(ours) ? unseal(newValue) : undefined),
    clear() {
      for (const key of keysUnder(ours)) localStorage.removeItem(key);
    },
  };
}
