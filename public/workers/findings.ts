// The worker that looks for what a reviewer should not miss, in each of a list of texts.
import { findingsInEach } from '../../lib/text/findings.ts';

self.onmessage = ({ data }: MessageEvent<string[]>) => postMessage(findingsInEach(data));
