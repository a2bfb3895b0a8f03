import type { Heartbeat, Language, Reply, Report, Worker } from '../api/index.js';
import type { Order, Ticket } from '../judging/order.js';
import type { Queue } from '../judging/queue.js';
import { complainer } from '../log.js';
import { Refusal } from '../refusal.js';
import { isoOf, SECOND } from '../time.js';
import type { Feeder } from './feeder.js';

/** Silence is counted in ticks of a second, not by the clock, so a server that was held up blames no worker. */
const TICKS_TO_BE_LOST = 15;
const TICKS_TO_BE_FORGOTTEN = 600;

interface Lease {
  readonly ticket: Ticket;
  silence: number;
}

interface Member extends Omit<Heartbeat, 'holding'> {
  readonly skills: readonly string[];
  readonly pool: string;
  /** By judging. */
  readonly leases: Map<number, Lease>;
  readonly seenAt: number;
  silence: number;
  judged: number;
}

function leaseOf(member: Member | undefined, { judging, attempt }: Ticket): Lease | undefined {
  const lease = member?.leases.get(judging);
  return lease?.ticket.attempt === attempt ? lease : undefined;
}

/** The workers, and the work that each has. The server watches them itself, since Redis may forget. */
export class Crew {
  readonly #members = new Map<string, Member>();
  readonly #timer = setInterval(() => this.#tick(), SECOND).unref();
  readonly #complain = complainer("a lost worker's work is held up");

  constructor(
    private readonly queue: Queue,
    readonly feeder: Feeder,
    /** Called when a worker comes, is lost or leaves. */
    private readonly onChange: () => void,
  ) {}

  beat(id: string, { holding, ...facts }: Heartbeat): Reply<'PUT /api/v1/workers/:worker'> {
    const skills = facts.languages.map((language) => language.id);
    const member: Member = {
      ...(this.#members.get(id) ?? { leases: new Map(), judged: 0 }),
      ...{ ...facts, holdUp: facts.holdUp, skills, pool: this.feeder.poolFor(skills), seenAt: Date.now(), silence: 0 },
    };
    const earlier = this.#members.get(id);
    if (!earlier || earlier.silence >= TICKS_TO_BE_LOST || earlier.holdUp !== member.holdUp) this.onChange();
    this.#members.set(id, member);
    const unwanted = holding.filter((ticket) => {
      const lease = leaseOf(member, ticket);
      if (lease) lease.silence = 0;
      return !lease || this.queue.isUnwanted(ticket, skills);
    });
    return { queue: member.pool, unwanted };
  }

  claim(id: string, judging: number): [Ticket, Order] | undefined {
    const member = this.#members.get(id);
    if (!member) throw new Refusal(503, 'this server has had no heartbeat from the worker yet', 1);
    const isSkilled = member.skills.includes(this.queue.byId(judging)?.language ?? '');
    const claimed = isSkilled ? this.queue.claim(judging) : undefined;
    if (claimed) member.leases.set(judging, { ticket: claimed[0], silence: 0 });
    return claimed;
  }

  /** Returns whether the report counted. */
  take(id: string, ticket: Ticket, report: Report): boolean {
    const member = this.#members.get(id);
    if (!member || !leaseOf(member, ticket)) return false;
    const counts = this.queue.holds(ticket);
    this.queue.take(ticket, report);
    if (report.type !== 'progress') member.leases.delete(ticket.judging);
    if (counts && report.type === 'finish') member.judged++;
    return counts;
  }

  leave(id: string): void {
    for (const { ticket } of this.#members.get(id)?.leases.values() ?? []) this.take(id, ticket, { type: 'release' });
    this.#members.delete(id);
    this.onChange();
  }

  list(): Worker[] {
    return Array.from(this.#members, ([id, { name, jobs, leases, judged, skills, seenAt, silence }]) => ({
      ...{ id, name, jobs, judged, busy: leases.size, languages: [...skills], seenAt: isoOf(seenAt) },
      state: silence >= TICKS_TO_BE_LOST ? 'lost' : leases.size > 0 ? 'busy' : 'idle',
    }));
  }

  /** The workers that still answer. */
  answering(): Pick<Member, 'name' | 'skills' | 'holdUp'>[] {
    return [...this.#members.values()].filter(({ silence }) => silence < TICKS_TO_BE_LOST);
  }

  languages(): Language[] {
    return [...this.#members.values()].flatMap(({ languages }) => languages);
  }

  close(): void {
    clearInterval(this.#timer);
    this.feeder.close();
  }

  #tick(): void {
    const inUse = new Set<string>();
    for (const [id, member] of this.#members) {
      if (++member.silence < TICKS_TO_BE_LOST) inUse.add(member.pool);
      if (member.silence === TICKS_TO_BE_LOST) this.onChange();
      for (const lease of member.leases.values())
        if (++lease.silence >= TICKS_TO_BE_LOST) this.#expire(id, member, lease);
      if (member.silence >= TICKS_TO_BE_FORGOTTEN && member.leases.size === 0) this.#members.delete(id);
    }
    this.feeder.check(inUse);
  }

  #expire(id: string, { name }: Member, { ticket }: Lease): void {
    try {
      this.take(id, ticket, { type: 'fail', reason: `the worker ${name} stopped answering` });
    } catch (error) {
      this.#complain(error);
    }
  }
}
