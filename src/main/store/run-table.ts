import { hostname } from 'node:os';
import type { SearchResult, Stats } from '../../common/result';
import type { Assumptions, Run } from '../../common/runs';
import { UserError } from '../../common/user-error';
import type { Database } from './database';
import type { TraceTable } from './trace-table';

export type NewRun = Pick<Run, 'kind' | 'name' | 'search' | keyof Assumptions>;

interface RunRow extends Pick<Run, 'id' | 'kind' | 'name' | 'started' | 'status'> {
  readonly host: string;
  readonly pid: number;
  readonly heartbeat: number;
  readonly options: string;
  readonly threads: number | null;
  readonly prefix: number | null;
  readonly search: string | null;
  readonly stats: string | null;
  readonly result: string | null;
}

/** A search beats about once a second. Silence tells of a dead owner on another machine, or one whose pid is reused. */
const longestSilence = 60_000;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A killed search cannot mark its own run, so each reader works that out. */
function statusOf({ status, host, pid, heartbeat }: RunRow): Run['status'] {
  if (status !== 'running') return status;
  const alive = Date.now() - heartbeat < longestSilence && (host !== hostname() || isAlive(pid));
  return alive ? 'running' : 'interrupted';
}

function parse<T>(column: string | null): T {
  return JSON.parse(column ?? 'null') as T;
}

export class RunTable {
  constructor(
    private readonly database: Database,
    private readonly traces: TraceTable,
  ) {}

  /** A run with a search is `running`, and this process owns it, until `finish` or `interrupt`. */
  add({ kind, name, options, threads, prefix, search }: NewRun): number {
    return this.database.insert(
      `INSERT INTO runs (kind, name, started, status, host, pid, heartbeat, options, threads, prefix, search)
       VALUES (@kind, @name, @now, @status, @host, @pid, @now, @options, @threads, @prefix, @search)`,
      {
        kind,
        name,
        now: Date.now(),
        status: search ? 'running' : 'finished',
        host: hostname(),
        pid: process.pid,
        options: JSON.stringify(options),
        threads,
        prefix,
        search: search && JSON.stringify(search),
      },
    );
  }

  beat(id: number, stats: Stats): void {
    this.database.run('UPDATE runs SET heartbeat = ?, stats = ? WHERE id = ?', Date.now(), JSON.stringify(stats), id);
  }

  finish(id: number, { outcomes, stats, ...result }: SearchResult): void {
    const sql = "UPDATE runs SET status = 'finished', stats = ?, result = ? WHERE id = ?";
    this.database.run(sql, JSON.stringify(stats), JSON.stringify(result), id);
  }

  interrupt(id: number): void {
    this.database.run("UPDATE runs SET status = 'interrupted' WHERE id = ? AND status = 'running'", id);
  }

  get(id: number): Run {
    return this.database.read(() => this.runOf(this.row(id)));
  }

  /** Newest first. */
  list(): Run[] {
    return this.database.read(() => this.rows().map((row) => this.runOf(row)));
  }

  rename(id: number, name: string): void {
    this.database.run('UPDATE runs SET name = ? WHERE id = ?', name, this.row(id).id);
  }

  /** Deletes all of the runs, with their traces, or none. Returns their ids. */
  delete(ids: readonly number[]): number[] {
    return this.database.write(() =>
      [...new Set(ids)].map((id) => {
        if (statusOf(this.row(id)) === 'running') throw new UserError(`run ${id} is still running: stop it first`);
        this.database.run('DELETE FROM runs WHERE id = ?', id);
        return id;
      }),
    );
  }

  /** Deletes all but the newest runs and the running ones, and shrinks the file. Returns the deleted runs' ids. */
  prune(keep: number): number[] {
    const deleted = this.database.write(() => {
      const old = this.rows().slice(keep);
      return this.delete(old.filter((row) => statusOf(row) !== 'running').map((row) => row.id));
    });
    this.database.run('VACUUM');
    // Otherwise, while a window has the file open, the smaller copy would only be added to the log.
    this.database.all('PRAGMA wal_checkpoint(TRUNCATE)');
    return deleted;
  }

  private rows(): RunRow[] {
    return this.database.all<RunRow>('SELECT * FROM runs ORDER BY id DESC');
  }

  private row(id: number): RunRow {
    const row = this.database.get<RunRow>('SELECT * FROM runs WHERE id = ?', id);
    if (!row) throw new UserError(`there is no run ${id} in ${this.database.path}`);
    return row;
  }

  private runOf(row: RunRow): Run {
    return {
      id: row.id,
      kind: row.kind,
      name: row.name,
      started: row.started,
      status: statusOf(row),
      options: parse(row.options),
      threads: row.threads ?? undefined,
      prefix: row.prefix ?? undefined,
      search: parse(row.search),
      stats: parse(row.stats),
      result: parse(row.result),
      findings: this.traces.all(row.id, ['violation', 'warning']),
      traceCounts: this.traces.counts(row.id),
    };
  }
}
