// Which conversation an adapter reads or resumes.

export interface Conversation {
  /** The agent's own id, the one that resumes it. */
  id: string;
  /** Its transcript, absolute, if that is a file. */
  path?: string;
  /** When it last changed, in milliseconds since 1970. */
  updated?: number;
}
