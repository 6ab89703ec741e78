// `contextbridge/adapter-sdk`: all that a third-party adapter imports.
import type { Adapter } from './contract.ts';

export type * from './contract.ts';
export type * from './launch.ts';

export const API_VERSION = 1;

export interface Envelope {
  apiVersion: typeof API_VERSION;
  adapter: Adapter;
}

/** A module in a manifest default-exports the result. It is checked when it is loaded. */
export function defineAdapter(adapter: Adapter): Envelope {
  return { apiVersion: API_VERSION, adapter };
}
