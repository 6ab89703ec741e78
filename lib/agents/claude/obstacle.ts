import { join } from 'node:path';
import { type FindObstacle, switchedOff } from '../obstacle.ts';
import { home } from './transcript.ts';

export const obstacle: FindObstacle = ({ project, readJson }) => {
  const files = [
    join(project, '.claude', 'settings.local.json'),
    join(project, '.claude', 'settings.json'),
    join(home(), 'settings.json'),
  ];
  return switchedOff(files, readJson, ['disableAllHooks'], true);
};
