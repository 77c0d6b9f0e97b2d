"""Looks a handheld's press up in the table, and absorbs the usual mistakes."""

from collections.abc import Callable

from controller.core.refusal import Refused
from controller.football import commands, speed, switch
from controller.football.clock import periods, timeouts
from controller.football.facts import Kind
from controller.football.field import counting
from controller.football.phases import BEFORE_SNAP, Action, Move, Phase, Presser
from controller.football.plays import dead_ball, kicks, scrimmage
from controller.football.state import Ending, Prompt, Side, State
from controller.football.turn import Turn
from hal.names import Button, Who

TOGETHER_S = 1.0  # two NEXTs this close are pressed together
DOUBLE_TAP_S = 0.5  # a second CALL this soon does not spend another time-out
CONFIRM_S = 10.0  # how long "new play?" waits for the same press again

_ACTIONS: dict[Action, Callable[[Turn, Who], None]] = {
    "agree_speed": speed.accept,
    "carry": switch.carry,
    "restart": switch.restart,
    "timeout": lambda turn, who: timeouts.call(turn, _caller(turn, who)),
    "queue_timeout": lambda turn, who: timeouts.queue(turn, _caller(turn, who)),
    "set": lambda turn, _: scrimmage.offense_set(turn),
    "defense_set": lambda turn, _: scrimmage.defense_set(turn),
    "skip_setup": lambda turn, _: scrimmage.skip_setup(turn),
    "run_called": lambda turn, _: scrimmage.run_called(turn),
    "snap_pass": lambda turn, _: scrimmage.snap_pass(turn),
    "snap_run": lambda turn, _: scrimmage.snap_run(turn),
    "slip": lambda turn, _: scrimmage.slip(turn),
    "caught": lambda turn, _: scrimmage.caught(turn),
    "intercepted": lambda turn, _: scrimmage.intercepted(turn),
    "scramble": lambda turn, _: scrimmage.scramble(turn),
    "withdraw": lambda turn, _: scrimmage.withdraw(turn),
    "quarterback_runs": lambda turn, _: scrimmage.quarterback_runs(turn),
    "pass_dead": lambda turn, _: scrimmage.pass_dead(turn),
    "dead": lambda turn, _: dead_ball.end_play(turn, Ending("tackle")),
    "acknowledge": lambda turn, _: dead_ball.acknowledge(turn),
    "stop_at_forty": lambda turn, _: kicks.stop_at_forty(turn),
    "play_kickoff": lambda turn, _: kicks.play_by_hand(turn),
    "spot_kickoff": lambda turn, _: kicks.spot_by_hand(turn),
    "touchback": lambda turn, _: kicks.touchback(turn),
    "nobody_recovered": lambda turn, _: kicks.nobody_recovered(turn),
    "post_up": lambda turn, _: kicks.post_up(turn),
    "next_half": lambda turn, _: periods.next_half(turn),
}


def press(turn: Turn, who: Who, button: Button) -> None:
    state = turn.state
    if button == "go" and switch.holder(state, turn.rules) == "any":
        switch.grip(turn, who)
    elif button == "next" and _count_waits(turn, who):
        counting.take(turn)
        turn.set(next_at_s=state.now_s)  # A double tap must not also call SET.
    elif not state.live:
        kick = "" if turn.rules.game.coin_toss else ", and kick"
        text = f"No game is on. Hold NEXT for 3 s to start one{kick}."
        may_be_doing_so = button == "next" and state.phase is Phase.FINAL  # then it draws no buzz
        raise Refused(text, "repeat" if may_be_doing_so else "no-game")
    elif not takes_part(state, who):
        raise _bystander(who)
    elif button == "over" and state.proposal:
        speed.accept(turn, who)
    elif state.hold and button == "go":
        switch.grip_in_hold(turn, who)
    elif state.hold:
        raise Refused("The game is held. Hold CALL for a second to resume.", "held")
    elif state.challenger:
        raise Refused("Shake the box for the challenge first (4.3).", "box-first")
    elif state.motor_on and button != "go" and state.phase is not Phase.SPEED_TRIAL:
        raise Refused("The board is running.", "motor-running")
    elif _next_was_forgotten(turn, who, button):
        _offer_new_play(turn, who, button)
    else:
        if _count_waits(turn, who) and counting.is_all_that_is_known(turn):
            counting.take(turn)  # The next play has begun, and the coach forgot NEXT.
        if (turn.state.phase, turn.state.offense) == (state.phase, state.offense):
            _follow_table(turn, who, button)


def count_yards(turn: Turn, who: Who, yards: int) -> None:
    if not takes_part(turn.state, who):
        raise _bystander(who)
    counting.count(turn, yards)


def _count_waits(turn: Turn, who: Who) -> bool:
    state = turn.state
    paused = state.hold or state.challenger
    return counting.is_waiting(turn) and takes_part(state, who) and not paused


def long_press(turn: Turn, who: Who, button: Button) -> None:
    if button == "next":
        coach, game = _coach(who), turn.rules.game
        command = commands.NewGame("toss" if game.coin_toss else coach, chains=game.chains)
        periods.new_game(turn, command)
    elif not turn.state.live:
        may_want_the_menu = turn.state.phase is Phase.FINAL  # then it draws no buzz
        text = "No game is on, so there is nothing to hold."
        raise Refused(text, "repeat" if may_want_the_menu else "no-game")
    elif not takes_part(turn.state, who):
        raise _bystander(who)
    elif turn.state.hold:
        switch.resume(turn)
    else:
        switch.hold(turn, who)


def takes_part(state: State, who: Who) -> bool:
    return {"home": True, "away": not state.solo, "referee": state.referee}[who]


def _bystander(who: Who) -> Refused:
    if who == "referee":
        return Refused("This game has no referee.", "not-your-switch")
    return Refused("This game is played alone, on the home handheld.", "not-your-switch")


def _follow_table(turn: Turn, who: Who, button: Button) -> None:
    state = turn.state
    presser, move = _look_up(turn, who, button)
    if (
        button == "next"
        and _repeats_next(turn)
        and not (presser == "both" and _together(turn, who))
    ):
        turn.set(early_next=Prompt(who, button, state.now_s))
        turn.refuse(Refused("NEXT was pressed a moment ago.", "repeat"))
        return
    if move and move.action in ("timeout", "queue_timeout") and _repeats_call(turn, who):
        turn.refuse(Refused("CALL was pressed a moment ago.", "repeat"))
        return
    if move is None and button == "go":
        raise switch.not_your_switch(state, turn.rules)
    if move is None:
        title, ball = switch.phase_rule(state, turn.rules).title, state.name(state.ball)
        text = (
            f"{title.rstrip('?')}: your {button.upper()} does nothing now. The ball is with {ball}."
        )
        raise Refused(text, "wrong-button")
    turn.label = move.label
    if presser == "both" and not _both_ready(turn, who):
        return
    if move.action is not None:
        _ACTIONS[move.action](turn, who)
    elif move.to is not state.phase:
        turn.enter(move.to)
    if button == "go":
        switch.grip(turn, who)
    # A double tap must not run into the next phase, or end a pass whose clock it just restarted.
    turn.set(next_at_s={"next": state.now_s, "go": None}.get(button, state.next_at_s))


def _look_up(turn: Turn, who: Who, button: Button) -> tuple[Presser | None, Move | None]:
    state = turn.state
    roles: list[Presser] = ["either", "both"]
    if who == switch.holder(state, turn.rules):
        roles.append("holder")
    referee_chases = who == "referee" == state.play.chaser and button == "over"
    if state.plays_for(who, state.offense) or referee_chases:
        roles.append("O")
    if state.plays_for(who, state.defense):
        roles.append("D")
    presses = switch.phase_rule(state, turn.rules).presses
    return next(((r, presses[r, button]) for r in roles if (r, button) in presses), (None, None))


def _repeats_next(turn: Turn) -> bool:
    next_at_s = turn.state.next_at_s
    return next_at_s is not None and turn.state.now_s - next_at_s < turn.rules.setup.repeat_next_s


def _repeats_call(turn: Turn, who: Who) -> bool:
    state, call = turn.state, turn.state.last_call
    turn.set(last_call=Prompt(who, "call", state.now_s))
    return call is not None and call.who == who and state.now_s - call.at_s < DOUBLE_TAP_S


def _together(turn: Turn, who: Who) -> bool:
    early = turn.state.early_next
    if turn.state.phase is Phase.HALFTIME:  # too much to lose to a flurry at the last whistle
        return False
    return early is not None and early.who != who and turn.state.now_s - early.at_s <= TOGETHER_S


def _both_ready(turn: Turn, who: Who) -> bool:
    state = turn.state
    if who == "referee" or state.solo:
        return True
    if _together(turn, who) or (state.ready and who not in state.ready):
        return True
    if who in state.ready:
        raise Refused("You are ready; the other coach has not pressed NEXT yet.", "repeat")
    turn.set(ready=(who,))
    turn.report(Kind.READY, f"{state.name(who)}: ready.", team=who)
    return False


def _next_was_forgotten(turn: Turn, who: Who, button: Button) -> bool:
    """After a long stillness, a press that would begin the next play probably means to."""
    state, play = turn.state, turn.state.play
    if state.phase not in (Phase.CARRY_STOP, Phase.PASS_LATE) or who == "referee":
        return False
    if state.now_s - state.still_since_s < turn.rules.setup.forgotten_next_s:
        return False
    if play.kind == "kickoff" and state.plays_for(who, state.offense) and not play.stopped_at_forty:
        return False  # 8.1: the stop at the 40 has no time limit
    if state.solo:
        return button == "over" or (button == "go" and state.phase is Phase.PASS_LATE)
    snapping = state.defense if play.changes_hands else state.offense
    return button == "over" or (button == "go" and who == snapping != play.chaser)


def _offer_new_play(turn: Turn, who: Who, button: Button) -> None:
    state, asked = turn.state, turn.state.new_play_prompt
    repeated = asked and (asked.who, asked.button) == (who, button)
    if not (asked and repeated and state.now_s - asked.at_s <= CONFIRM_S):
        turn.set(new_play_prompt=Prompt(who, button, state.now_s))
        turn.refuse(Refused(f"New play? Press {button.upper()} again to confirm.", "new-play"))
        return
    dead_ball.end_play(turn, dead_ball.ending_now(turn))
    if turn.state.phase in BEFORE_SNAP - {Phase.TIMEOUT} and not turn.state.time_is_up:
        has_the_ball = turn.state.plays_for(who, turn.state.offense)
        if button == "go" and has_the_ball:
            turn.enter(Phase.READY)
        if button != "go" or has_the_ball:
            _follow_table(turn, who, button)
    turn.label = "New play"


def _caller(turn: Turn, who: Who) -> Side:
    coach = _coach(who)
    return turn.state.offense if turn.state.solo else coach


def _coach(who: Who) -> Side:
    if who == "referee":
        raise Refused("Only a coach can do that.")
    return who
