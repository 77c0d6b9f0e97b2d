// The self-test. The rig asks the questions; this only shows them and sends back the answers.

import { commandForm } from "../shared/command-form.js";
import { $, h, render, setText } from "../shared/dom.js";
import { checkField, choiceField } from "../shared/form.js";
import { command, onState } from "../shared/page.js";
import { capitalized, counted, timeText } from "../shared/text.js";

const CHECKS = ["buttons", "lamps", "speaker", "interlock", "motor", "vibration", "scale"];
// Worst first.
const VERDICTS = {
  fail: { word: "Fault", badge: "span.badge.bad" },
  warn: { word: "Check", badge: "span.badge.warn" },
  skipped: { word: "Not tested", badge: "span.badge" },
  pass: { word: "OK", badge: "span.badge.good" },
};
const CUT_SHORT = {
  stopped: "was stopped",
  abandoned: "gave up waiting",
  game: "gave way to a game",
};

function startForm(live) {
  if (live) return h("p.muted", "The self-test cannot run during a game.");
  const named = CHECKS.map((check) => [check, capitalized(check)]);
  return [
    h(
      "p.muted",
      "Takes you through each part, and names what is wrong. The board runs only while you hold GO.",
    ),
    commandForm({
      fields: [
        choiceField("What to test", "only", [["", "Everything"], ...named], ""),
        checkField("Referee's handheld too", "referee", false),
      ],
      action: "Start the self-test",
      toCommand: (values) => ({ command: "selftest-start", ...values, only: values.only || null }),
    }),
  ];
}

function answers(/** @type {State["selftest"]["question"]} */ { number, choices }) {
  const answer = (choice) => () =>
    command({ command: "selftest-answer", answer: choice, question: number });
  return [
    h(
      "div.choices.fields",
      Object.entries(choices).map(([choice, label]) =>
        h("button", { onclick: answer(choice) }, label),
      ),
    ),
    h(
      "div.row.spread",
      h("button.quiet", { onclick: answer("skip") }, "Skip this check"),
      h("button.danger", { onclick: () => command({ command: "selftest-stop" }) }, "Stop"),
    ),
  ];
}

function progress(checks, current, /** @type {Finding[]} */ findings) {
  return checks.map((check) => {
    const worst = Object.keys(VERDICTS).find((verdict) =>
      findings.some((f) => f.check === check && f.verdict === verdict),
    );
    if (check === current)
      return h("li", h("span.badge", { "aria-current": "step" }, capitalized(check)));
    const { word, badge } = VERDICTS[worst] ?? { badge: "span.badge" };
    return h("li", h(badge, capitalized(check), word && `: ${word}`));
  });
}

/** "No faults found" is kept for a test of everything that left nothing out. */
function headline(ended, untested, /** @type {Finding[]} */ findings, hasFault) {
  const count = (verdict) => findings.filter((finding) => finding.verdict === verdict).length;
  const [faults, doubts] = [count("fail"), count("warn")];
  const checks = [...new Set(findings.map(({ check }) => capitalized(check)))];
  if (faults) return ["bad", `${counted(faults, "fault")} found`];
  if (ended !== "finished" || untested.some((name) => CHECKS.includes(name)))
    return ["warn", "The test is incomplete"];
  if (doubts) return ["warn", `${counted(doubts, "thing")} to check`];
  if (untested.length) return ["warn", "All that could be tested passed"];
  if (checks.length === 1) return [hasFault ? "warn" : "good", `${checks[0]}: passed`];
  return hasFault ? ["warn", "All that was tested passed"] : ["good", "No faults found"];
}

function summary(
  ended,
  /** @type {State["selftest"]["screen"]} */ { at, untested },
  /** @type {Finding[]} */ findings,
  hasFault,
) {
  const [tone, words] = headline(ended, untested, findings, hasFault);
  return h(
    `p.notice.${tone}`,
    h("strong", `${words}. `),
    `The last test ${CUT_SHORT[ended] ?? "finished"} on ${timeText(at)}.`,
    untested.length > 0 && ` Not fully tested: ${untested.join(", ")}.`,
    hasFault && tone !== "bad" && " The rig still has a fault: see the top of this page.",
  );
}

function report(/** @type {Finding[]} */ findings) {
  const list = (/** @type {Finding[]} */ some) =>
    h(
      "ul.list.findings",
      some.map(({ verdict, text }) =>
        h("li", h(VERDICTS[verdict].badge, VERDICTS[verdict].word), h("span", text)),
      ),
    );
  const having = (verdict) => findings.filter((finding) => finding.verdict === verdict);
  const [notable, passes] = [["fail", "warn", "skipped"].flatMap(having), having("pass")];
  return [
    notable.length > 0 && list(notable),
    passes.length > 0 &&
      h(
        "details",
        { open: !notable.length && passes.length < 5 },
        h("summary", `${passes.length} passed`),
        list(passes),
      ),
  ];
}

onState(({ selftest: { question, findings, ended, screen }, live, faults }) => {
  const hasFault = Object.keys(faults).length > 0;
  render($("#checks"), [screen.checks, question?.check, findings], (data) => progress(...data));
  setText($("#question"), question?.text ?? "");
  render($("#answers"), [question, live], () => (question ? answers(question) : startForm(live)));
  render($("#findings"), [findings, ended, screen, hasFault], () => [
    ended && summary(ended, screen, findings, hasFault),
    report(findings),
  ]);
});
