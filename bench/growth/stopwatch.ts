import { readFileSync } from 'node:fs';
import { bin, Sandbox } from '../../test/support/cli';
import { connectTo } from '../../test/support/workbench-client';
import { measure } from '../measure';

/** In seconds. */
const patience = 300;

/** User and system time of all threads, in Linux's hundredths of a second. */
function cpuSecondsOf(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
  return (Number(user) + Number(system)) / 100;
}

/** Takes the built product's CPU time on one input, in a folder and with a database of its own. */
export class Stopwatch {
  readonly sandbox = new Sandbox();
  /** By what was called. */
  readonly seconds = new Map<string, number>();
  private server = 0;

  /** Runs a command, and fails unless it ends with that status. */
  command(name: string, args: string[], status = 0): void {
    const { folder, home } = this.sandbox;
    const run = measure(['env', `MINIMP_HOME=${home}`, process.execPath, bin, ...args], patience, folder);
    if (run && run.status !== status) throw new Error(`minimp ${args.join(' ')} ended with status ${run.status}.`);
    this.seconds.set(`\`${name}\``, run?.cpuSeconds ?? Infinity);
  }

  async action<T>(name: string, call: () => Promise<T>): Promise<T> {
    const started = cpuSecondsOf(this.server);
    const result = await call();
    this.seconds.set(name, cpuSecondsOf(this.server) - started);
    return result;
  }

  /** Starts `minimp serve`, and stands where its page does. */
  async openWindow() {
    const { url, child } = await this.sandbox.serve();
    const { workbench } = await connectTo(url);
    await workbench.settings();
    this.server = child.pid!;
    this.seconds.set('`serve`', cpuSecondsOf(this.server));
    return workbench;
  }
}
