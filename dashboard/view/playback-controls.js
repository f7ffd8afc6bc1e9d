// The controls under the stage: playback while watching, hint and undo while practising.

/** @import { Session } from "../session.js" */
import { bindButton, find, setText } from "../common/dom.js";
import { commaSeparated, count, plural } from "../common/format.js";
import { t } from "../common/language.js";
import { requestSearch } from "../problem/form.js";

/**
 * What each button does, by its id.
 * @type {Record<string, {isEnabled: (session: Session) => boolean, run: (session: Session) => void}>}
 */
const COMMANDS = {
  first: { isEnabled: ({ player }) => player.position > 1, run: ({ player }) => player.seek(1) },
  back: { isEnabled: ({ player }) => player.position > 1, run: ({ player }) => player.seek(player.position - 1) },
  play: { isEnabled: mayHaveEvents, run: ({ player }) => player.toggle() },
  forward: {
    isEnabled: ({ player }) => player.position < player.end,
    run: ({ player }) => player.seek(player.position + 1),
  },
  last: { isEnabled: ({ player }) => !player.isPastEvents, run: ({ player }) => player.seek(Infinity) },
  reopening: {
    isEnabled: ({ player }) => player.nextReopening > 0,
    run: ({ player }) => player.seek(player.nextReopening),
  },
  cancel: {
    isEnabled: ({ recording }) => recording.status === "running",
    run: ({ recording, player }) => {
      recording.cancel();
      player.seek(Infinity);
    },
  },
  hint: {
    isEnabled: ({ practice, recording }) => recording.events.length > 0 && practice?.isComplete === false,
    run: ({ practice }) => practice?.hint(),
  },
  undo: {
    isEnabled: ({ practice }) => Boolean(practice?.attempt.picks.length),
    run: ({ practice }) => practice?.undo(),
  },
  restart: {
    isEnabled: ({ hasPicks }) => hasPicks,
    run: ({ practice }) => {
      practice?.attempt.clear();
      requestSearch();
    },
  },
};

export class PlaybackControls {
  #scrubber = find("scrubber", HTMLInputElement);
  #speed = find("speed", HTMLSelectElement);

  /**
   * @param {() => Session} current Gives the current session.
   * @param {{onChange: () => void, onSeek: (isJump: boolean) => void}} listeners
   */
  constructor(current, { onChange, onSeek }) {
    for (const [id, { isEnabled, run }] of Object.entries(COMMANDS)) {
      bindButton(id, () => {
        if (!isEnabled(current())) return;
        run(current());
        onChange();
        onSeek(id === "reopening");
      });
    }
    this.#scrubber.addEventListener("input", () => {
      current().player.seek(this.#scrubber.valueAsNumber);
      onChange();
      onSeek(false);
    });
  }

  /** Events a second, or 0 for the automatic speed. */
  get rate() {
    return Number(this.#speed.value);
  }

  /** @param {Session} session */
  show(session) {
    const { player, recording, practice } = session;
    find("watching", HTMLElement).hidden = practice !== undefined;
    find("practising", HTMLElement).hidden = practice === undefined;
    // A button that is truly disabled would drop the keyboard's focus.
    for (const [id, { isEnabled }] of Object.entries(COMMANDS)) {
      find(id, HTMLElement).ariaDisabled = String(!isEnabled(session));
    }
    find("play", HTMLElement).dataset.playing = String(player.isPlaying);
    find("play", HTMLElement).ariaLabel = player.isPlaying ? t`Pause` : t`Play`;
    this.#scrubber.max = String(Math.max(1, player.end));
    this.#scrubber.valueAsNumber = player.position;
    setText(find("position", HTMLElement), `${count(player.replay.position)} / ${count(recording.events.length)}`);
    if (practice) {
      const { picks, mistakes, hints } = practice.attempt;
      const help = hints.length > 0 && plural(hints.length, "hint");
      const score = commaSeparated(t`${picks.length} right`, plural(mistakes.length, "mistake"), help);
      setText(find("score", HTMLElement), recording.events.length > 0 ? score : "");
    }
  }
}

/** @param {Session} session */
function mayHaveEvents({ recording, parsed }) {
  return recording.events.length > 0 || (recording.status === "running" && (!parsed || recording.traits.hasTrace));
}
