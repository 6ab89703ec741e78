// The worker that looks for what a reviewer should not miss.
import { findings } from '../../lib/text/findings.ts';

self.onmessage = ({ data }) => postMessage(findings(data));
