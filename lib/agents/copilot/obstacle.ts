import { join } from 'node:path';
import { type FindObstacle, switchedOff } from '../obstacle.ts';
import { home } from './transcript.ts';

export const obstacle: FindObstacle = ({ project, readJson }) => {
  const files = [
    join(project, '.github', 'copilot', 'settings.local.json'),
    join(project, '.github', 'copilot', 'settings.json'),
    join(home(), 'settings.json'),
    join(home(), 'config.json'),
  ];
  return switchedOff(files, readJson, ['disableAllHooks'], true);
};
