// The worker that compares two rounds, so that no diff can hold up the page.
import { compare } from './compare.ts';

self.onmessage = ({ data }) => postMessage(compare(data));
