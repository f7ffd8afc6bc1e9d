// One problem, being watched or practised. The views draw this and nothing else.

/** @import { Reading } from "./domain/types.js" */
/** @import { Settings } from "./problem/form.js" */
import { Failure } from "./api/failure.js";
import { loadOptions } from "./api/options.js";
import { domainOf } from "./domain/index.js";
import { toRequest, toSequel } from "./problem/request.js";
import { Player } from "./search/player.js";
import { Practice } from "./search/practice.js";
import { Recording } from "./search/recording.js";
import { pathTo } from "./search/replay.js";

export class Session {
  /** @type {Reading | undefined} */
  reading;
  #preview;

  /**
   * @param {Settings} settings
   * @param {{onChange: () => void, onStream: () => void}} listeners Never called before the constructor returns.
   */
  constructor(settings, { onChange, onStream }) {
    this.domain = domainOf(settings);
    this.#preview = this.domain.preview?.(settings);
    this.recording = new Recording(settings.algorithm, onStream);
    this.player = new Player(this.recording);
    this.practice = settings.mode === "practise" ? new Practice(this.player, onChange) : undefined;
    this.#run(settings, onChange)
      .catch((error) => this.recording.fail(Failure.from(error)))
      .finally(onChange);
  }

  get replay() {
    return this.player.replay;
  }

  /** The domain's own view, if it has one. */
  get drawing() {
    return this.reading?.drawing ?? (this.recording.failure ? undefined : this.#preview);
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
    const nodes = pathTo(this.replay.goal);
    return { moves: nodes.slice(1).map((node) => node.move ?? ""), states: nodes.map((node) => node.state) };
  }

  /**
   * @param {Settings} settings
   * @param {() => void} onChange
   */
  async #run(settings, onChange) {
    const { recording } = this;
    await loadOptions(recording.signal);
    onChange();
    const reading = await this.domain.read(settings, recording.signal);
    recording.request = toRequest(settings, reading);
    if (reading.drawing?.takesLongSearches) recording.sequel = toSequel(settings, recording.request);
    this.reading = reading;
    onChange();
    await (this.practice ? this.practice.begin(reading.problem) : recording.read());
  }
}
