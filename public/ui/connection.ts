// Stays in touch with the command and with the review's other tabs, and asks before a loss.
import { type Heartbeat, versionOf } from '../../lib/review/wire.ts';
import { hold } from './session.ts';
import { onUpdate, state, update } from './store.ts';
import { end, hasUnsent } from './verdict.ts';

function onHeartbeat({ latest, ending }: Heartbeat): void {
  const isStale = latest > versionOf(state.review);
  if (ending) end(ending);
  else if (state.lost || isStale !== !!state.isStale) update({ lost: undefined, isStale });
}

/** Only two tabs hold a connection, and a connection can break. So the tabs tell each other. */
function shareEnding(): void {
  const tabs = new BroadcastChannel(`contextbridge:${state.review.run}`);
  let isShared = false;
  tabs.onmessage = ({ data }) => {
    isShared = true;
    end(data);
  };
  onUpdate(() => {
    if (!state.ending || isShared) return;
    isShared = true;
    tabs.postMessage(state.ending);
  });
}

export function stayConnected(): void {
  shareEnding();
  // The stored draft is no safeguard: the command may end while no tab is open.
  addEventListener('beforeunload', (event) => {
    if (hasUnsent() && state.copied !== state.draft) event.preventDefault();
  });
  hold({
    heartbeat: onHeartbeat,
    lost: (why) => why !== state.lost && update({ lost: why }),
    hasEnded: () => !!state.ending,
  });
}
