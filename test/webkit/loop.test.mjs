// WebKitGTK has Safari's engine, but not its settings, storage rules or keyboard.
import { testLoopIn } from '../support/other-browsers.mjs';
import { openTab } from './driver.mjs';

testLoopIn('WebKit', openTab);
