/** `npm run bench` runs every part, and `npm run bench -- peers width` those named. Build first. */
import { benchCommands } from './commands';
import { benchGrowth } from './growth/growth';
import { benchPeers } from './peers';
import { benchReports } from './reports';
import { benchStrategies } from './strategies';
import { benchTwins } from './twins';
import { benchWidth } from './width';

const parts: Record<string, () => void | Promise<void>> = {
  peers: benchPeers,
  commands: benchCommands,
  growth: benchGrowth,
  reports: benchReports,
  strategies: benchStrategies,
  twins: benchTwins,
  width: benchWidth,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const unknown = names.find((name) => !Object.hasOwn(parts, name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from ${Object.keys(parts).join(', ')}.`);
for (const name of names) await parts[name]();
