// One problem, being watched or practised. The views draw this and nothing else.

/** @import { SolveRequest, SolveResponse } from "../api/types.js" */
/** @import { Point } from "../problem/graph-text.js" */
/** @import { Settings } from "../problem/settings.js" */
import { Failure } from "../api/failure.js";
import { readPlaces } from "../problem/graph-text.js";
import { toRequest } from "../problem/request.js";
import { DEFAULTS } from "../problem/settings.js";
import { Player } from "./player.js";
import { Practice } from "./practice.js";
import { Recording } from "./recording.js";
import { lineage } from "./replay.js";

export class Session {
  /** @type {Practice | undefined} */
  practice;
  /** @type {Map<string, Point>} Where the user wants a graph's nodes. */
  places = new Map();

  /**
   * @param {Settings} settings
   * @param {(response?: SolveResponse) => void} onChange Never called before the constructor returns.
   */
  constructor(settings, onChange) {
    const { request, failure } = this.#read(settings);
    this.recording = new Recording(request);
    this.player = new Player(this.recording);
    if (failure) {
      this.recording.fail(failure);
      queueMicrotask(onChange);
    } else if (settings.mode === "practise") {
      this.practice = new Practice(this.player, onChange);
      this.practice.begin();
    } else {
      this.recording.read(onChange);
    }
  }

  get replay() {
    return this.player.replay;
  }

  /** @param {Settings} settings */
  #read(settings) {
    /** @type {SolveRequest} */
    let request = toRequest(DEFAULTS);
    try {
      request = toRequest(settings);
      if (request.graph) this.places = readPlaces(settings.places);
      if (settings.mode === "practise" && ["IDA_STAR", "FASTEST"].includes(settings.algorithm)) {
        throw new Failure("this strategy has no OPEN to pick from; choose another to practise", "strategy.algorithm");
      }
      return { request };
    } catch (error) {
      return { request, failure: Failure.from(error) };
    }
  }

  /**
   * The path to play, once the search has been shown to its end.
   * @returns {{moves: string[], states: string[]} | undefined}
   */
  get solution() {
    if (!this.player.isOver) return undefined;
    const { path } = this.recording;
    if (path) return { moves: path.moves ?? [], states: path.steps?.map((step) => step.state) ?? [] };
    if (!this.replay.goal) return undefined;
    const nodes = lineage(this.replay.goal);
    return { moves: nodes.slice(1).map((node) => node.move ?? ""), states: nodes.map((node) => node.state) };
  }
}
