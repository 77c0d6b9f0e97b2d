// Plays through the same buttons and commands that a person would use.

import { until } from "../shared/follow.js";
import { toSideAndYard } from "../shared/game/field.js";
import { command, link } from "../shared/page.js";
import { press, release } from "./hands.js";

const SHORTEST_PAUSE_MS = 25;
const PATIENCE_MS = 8000;

export class Stopped extends Error {}

/** One showing. It throws Stopped once `stop` is called, or if the game goes another way. */
export class Demo {
  constructor(say, pace = 1) {
    this.say = say;
    this.pace = pace;
    this.stopped = false;
  }

  stop() {
    this.stopped = true;
    release("demo");
  }

  async pause(seconds) {
    const waitMs = Math.max(SHORTEST_PAUSE_MS, seconds * 1000 * this.pace);
    if (await until(() => this.stopped || link.lost, waitMs)) throw new Stopped();
  }

  async until(/** @type {(state: State) => unknown} */ isSo) {
    this.goOnIf(await until((state) => this.stopped || link.lost || isSo(state), PATIENCE_MS));
  }

  goOnIf(inTime) {
    if (this.stopped || link.lost) throw new Stopped();
    if (!inTime) throw new Stopped("The demo stopped, because the game went another way.");
  }

  async hold(button, seconds = 0.2) {
    press(button, "demo");
    try {
      await this.until(({ screen }) => screen.down[button]);
      await this.pause(seconds);
    } finally {
      release("demo");
    }
    await this.until(({ screen }) => !screen.down[button]);
  }

  async do(body) {
    const before = link.state.screen.situation;
    if (!(await command(body))) throw new Stopped();
    const isSeen = (/** @type {State} */ { screen }) => screen.situation !== before;
    // Stop does not cut this wait short, or the next showing would start from a stale state.
    this.goOnIf(await until((state) => link.lost || isSeen(state), PATIENCE_MS));
  }

  async step(words, action, seconds = 2.4) {
    this.say(words);
    await this.pause(seconds);
    await action();
  }

  async startGame() {
    if (link.state.live) await this.do({ command: "end-game" });
    await this.do({
      command: "new-game",
      kicking: "away",
      speed: 60,
      home: "Comets",
      away: "Foxes",
      chains: true,
    });
  }

  async agreeSpeed() {
    await this.hold("home.over");
    await this.hold("away.over");
  }

  async firstDown() {
    await this.startGame();
    await this.agreeSpeed();
    await this.do({ command: "possession", team: "home" });
    await this.do({ command: "spot", side: "home", yard: 30 });
  }

  async bothNext() {
    for (const button of ["home.next", "away.next"]) await this.hold(button, 0);
  }

  /** The dice decide how the kickoff goes. */
  async kickoff() {
    const [words, button] = link.state.screen.has_dice
      ? ["The Foxes kick off by pressing the dice box.", "box"]
      : ["The Foxes kick off, and tap OVER to have it returned.", "away.over"];
    await this.step(words, () => this.hold(button));
    if (link.state.screen.real_dice) {
      await this.step("This league rolls real dice, and enters them on the screen.", () =>
        this.do({ command: "dice", d12_1: 5 }),
      );
    }
    const steps = {
      ko_choice: ["The Comets take the touchback.", () => this.hold("home.next")],
      ko_setup: [
        "It must be returned. Both coaches tap NEXT when lined up.",
        () => this.bothNext(),
      ],
      ko_returner: ["The Comets turn their returner, and tap OVER.", () => this.hold("home.over")],
      ko_gunners: [
        "The kicking team chases, so it has the switch.",
        () => this.hold("away.go", 1.6),
      ],
      carry_stop: [
        "Tackled at the 25. A tap on the field gives the spot, and ends the play.",
        () => this.do({ command: "spot", side: "home", yard: 25 }),
      ],
      swap: ["The units swap. Both coaches tap NEXT to skip the wait.", () => this.bothNext()],
    };
    for (let taken = 0; taken < 10 && steps[link.state.phase]; taken++)
      await this.step(...steps[link.state.phase]);
    await this.until(({ phase }) => phase === "setup");
  }

  async drive() {
    await this.startGame();
    await this.step("A new game. Both coaches accept the speed with OVER.", () =>
      this.agreeSpeed(),
    );
    await this.kickoff();
    const scrimmage = link.state.field.spot; // It is unknown again once NEXT has ended the play.
    await this.step("The Comets call a run with OVER.", () => this.hold("home.over"));
    await this.step(
      "A run belongs to the defense. The Comets try their GO, and nothing moves.",
      () => this.hold("home.go", 2),
      1.2,
    );
    await this.step("The Foxes hold GO, and the board runs.", () => this.hold("away.go", 2.2), 1.2);
    await this.step("Tackled. NEXT starts the set-up clock.", () => this.hold("away.next"));
    await this.step("One tap on the field gives the spot: second and three.", () =>
      this.do({ command: "spot", ...toSideAndYard(scrimmage + 7), carrier: "24" }),
    );
    await this.step("The Foxes are set, and say so with OVER.", () => this.hold("away.over"));
    await this.step(
      "A pass belongs to the offense: the Comets hold GO.",
      () => this.hold("home.go", 2),
      1.5,
    );
    await this.step("The board is locked for the throw, even against the Foxes.", () =>
      this.hold("away.go", 1.5),
    );
    await this.step("Caught! OVER hands the switch to the chasers.", () => this.hold("home.over"));
    await this.step("The Foxes chase, but cannot catch him.", () => this.hold("away.go", 3), 1.5);
    await this.step(
      "A tap in the end zone is a touchdown.",
      () => this.do({ command: "spot", side: "away", yard: 0, carrier: "88", passer: "12" }),
      1.5,
    );
    await this.step("Touchdown! The Comets kick for one.", () =>
      this.do({ command: "try", points: 1 }),
    );
    await this.step("It is up…", () => this.do({ command: "kick-result", good: true }));
    await this.step("…and good. The game is yours from here.", () => {});
  }
}
