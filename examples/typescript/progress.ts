// Streams a search into a progress display, cancels it part of the way, and resumes where it left off.

import { Client, describeFailure, isServiceError } from "./client.js";
import type { Event__Output } from "./generated/startrace/v1/Event.js";
import type { SearchResult__Output } from "./generated/startrace/v1/SearchResult.js";
import type { SolveRequest } from "./generated/startrace/v1/SolveRequest.js";

const HARD_BOARD = "8 6 7/2 5 4/3 0 1";
const CANCEL_AFTER = 1000;

/** One line that a terminal redraws in place. */
function display(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}`);
}

/** A search that can span several calls. The last event's number is all that it takes to resume. */
class Search {
  lastSequence = 0;

  constructor(
    private readonly client: Client,
    private readonly request: SolveRequest,
  ) {}

  /** Follows the search to its result, or cancels it at event `cancelAfter` and returns nothing. */
  async follow(cancelAfter = Infinity): Promise<SearchResult__Output | undefined> {
    try {
      const responses = this.client.solve({ ...this.request, resumeAfter: this.lastSequence });
      for await (const { trace, progress, result } of responses) {
        if (result) return result;
        if (progress) display(`${progress.phase}: ${progress.statistics?.expandedCount ?? 0} expanded`);
        for (const event of trace?.events ?? []) {
          this.take(event);
          if (event.sequence === cancelAfter) return undefined;
        }
      }
      throw new Error("the stream ended without a result");
    } finally {
      display("");
    }
  }

  private take({ sequence, node, openSize, closedSize }: Event__Output): void {
    if (sequence !== this.lastSequence + 1) throw new Error(`event ${sequence} follows event ${this.lastSequence}`);
    this.lastSequence = sequence;
    // A terminal that drew every event would slow the search.
    if (sequence % 100 === 0) display(`event ${sequence}: f = ${node?.f}, OPEN ${openSize}, CLOSED ${closedSize}`);
  }
}

async function show(search: Search): Promise<void> {
  let result = await search.follow(CANCEL_AFTER);
  if (!result) {
    console.log(`Cancelled after event ${search.lastSequence}. Resuming.`);
    result = await search.follow();
  }
  console.log(`Received ${search.lastSequence} events, each once and in order.`);
  const moves = result?.path?.moves;
  console.log(moves ? `Solved at cost ${moves.length}: ${moves.join("")}` : `Not solved: ${result?.reason}`);
}

const [address, start = HARD_BOARD] = process.argv.slice(2);
if (!address) {
  console.error("usage: node build/progress.js HOST:PORT [BOARD]");
  process.exit(2);
}

const client = new Client(address, process.env.STARTRACE_TOKEN);
try {
  await show(new Search(client, { puzzle: { start } }));
} catch (error) {
  if (!isServiceError(error)) throw error;
  console.error(describeFailure(error));
  process.exitCode = 2;
} finally {
  client.close();
}
