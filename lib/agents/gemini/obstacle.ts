import { join } from 'node:path';
import { listAt, textAt } from '../json.ts';
import { type FindObstacle, switchedOff } from '../obstacle.ts';
import { home } from './transcript.ts';

export const obstacle: FindObstacle = ({ project, hook, readJson }) => {
  const files = [join(project, '.gemini', 'settings.json'), join(home(), 'settings.json')];
  const name = textAt(hook?.entry, 'name') || textAt(hook?.entry, 'command');
  const disabling = files.find((file) =>
    listAt(readJson(file), 'hooksConfig', 'disabled').includes(name),
  );
  if (!disabling) return switchedOff(files, readJson, ['hooksConfig', 'enabled'], false);
  return {
    detail: `Our hook is off: "hooksConfig.disabled" lists it in ${disabling}.`,
    remedy: 'Take it out of that list.',
  };
};
