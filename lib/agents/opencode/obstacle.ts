import type { FindObstacle } from '../obstacle.ts';

export const obstacle: FindObstacle = () => {
  if (!/^(1|true)$/i.test(process.env.OPENCODE_PURE ?? '')) return undefined;
  return { detail: 'All plugins are off: OPENCODE_PURE is set.', remedy: 'Unset that variable.' };
};
