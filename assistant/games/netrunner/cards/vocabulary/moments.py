"""What cards wait for. A past participle, such as `INSTALLED`, is about the card itself."""

from dataclasses import replace

from assistant.games.netrunner.cards.script import Moment, Period, Value
from assistant.games.netrunner.cards.vocabulary.values import at, both, how, no, of


def _anyone(*what: str) -> Moment:
    return Moment(what)


def _you(*what: str) -> Moment:
    return Moment(what, yours=True)


def _itself(*what: str) -> Moment:
    return Moment(what, itself=True)


def only(moment: Moment, *tests: Value) -> Moment:
    return replace(moment, test=both(moment.test, *tests))


def first(moment: Moment, *tests: Value, each: Period = "turn") -> Moment:
    return replace(only(moment, *tests), first=each)


SETUP = _you("setup")
TURN_BEGINS, ANY_TURN_BEGINS = _you("turn_begins"), _anyone("turn_begins")
ACTIONS_END, ANY_ACTIONS_END = _you("actions_end"), _anyone("actions_end")
TURN_ENDS, ANY_TURN_ENDS = _you("turn_ends"), _anyone("turn_ends")  # after discarding
YOU_DISCARD = _you("discard")  # down to hand size
# `how` is "credit", "draw", "install", "play", "run", "advance", "ability" and so on.
YOU_ACT, AN_ACTION = _you("action"), _anyone("action")

PLAYED, EXPENDED = _itself("play"), _itself("expend")
INSTALLED, REZZED, ADVANCED = _itself("install"), _itself("rez"), _itself("advance")
SCORED, STOLEN, FORFEITED = _itself("score"), _itself("steal"), _itself("forfeit")
SCORED_OR_STOLEN = _itself("score", "steal")
ACCESSED, TRASHED, UNINSTALLED = _itself("access"), _itself("trash"), _itself("uninstall")
MOVED, SHOWN = _itself("relocate"), _itself("shown")
COUNTERS_CHANGED = _itself("counters")
ACTIVE = _itself("install", "rez", "score", "setup")
ENCOUNTERED, PASSED, ENCOUNTER_OVER = _itself("encounter"), _itself("pass"), _itself("encountered")
BROKEN, FULLY_BROKEN = _itself("break"), _itself("fully_break")
BYPASSED = _itself("bypass")
REZZED_IN_A_RUN = only(REZZED, of("self", "attacked"))
ACCESSED_OUTSIDE_ARCHIVES = only(ACCESSED, no(at("archives")))
ACCESSED_INSTALLED = only(ACCESSED, of("self", "installed"))
TRASHED_BY_RUNNER = only(TRASHED, how("by_runner"), how("rezzed"))
TRASHED_BY_ACTION = only(_itself("action"), how("trash_resource"))
TRASHED_FROM_HAND = _itself("trash_uninstalled")  # or from the deck

YOU_PLAY, YOU_EXPEND = _you("play"), _you("expend")
YOU_INSTALL, AN_INSTALL = _you("install"), _anyone("install")  # `how` is the zone that it left
NEW_REMOTE = only(AN_INSTALL, how("new_server"))
A_REZ, A_DEREZ, AN_ADVANCE = _anyone("rez"), _anyone("derez"), _anyone("advance")
A_SCORE, A_STEAL, A_SCORE_OR_STEAL = _anyone("score"), _anyone("steal"), _anyone("score", "steal")
YOU_FORFEIT, A_PURGE, YOU_REVEAL = _you("forfeit"), _anyone("purge"), _you("reveal")
# `how` has "installed", "rezzed", "accessed", "by_runner" and "corp_card", where they hold.
A_TRASH, YOU_TRASH = _anyone("trash"), _you("trash")
RUNNER_TRASHES = only(A_TRASH, how("by_runner"), how("corp_card"))
RUNNER_STEALS_OR_TRASHES = only(_anyone("steal", "trash"), how("by_runner"), how("corp_card"))
YOU_TRASH_UNINSTALLED = _you("trash_uninstalled")  # `how` is "hand" or "deck"

RUN_BEGINS, RUN_ENDS = _anyone("run"), _anyone("run_ends")
AN_APPROACH, AN_ENCOUNTER, A_PASS = _anyone("approach"), _anyone("encounter"), _anyone("pass")
AN_ENCOUNTER_ENDS, A_BYPASS = _anyone("encountered"), _anyone("bypass")
A_BREAK, A_FULL_BREAK = _anyone("break"), _anyone("fully_break")
A_SUBROUTINE = _anyone("subroutine")
SERVER_APPROACHED = _anyone("approach_server")
SUCCESSFUL_RUN, UNSUCCESSFUL_RUN = _anyone("success"), _anyone("failure")
A_BREACH = _anyone("breach")  # its amount is 1 if there is a card to access
AN_ACCESS = _anyone("access")  # of a card that is shown, stolen or trashed
IT_BREAKS = only(A_BREAK, of("user", "self"))
IT_FULLY_BREAKS = only(A_FULL_BREAK, of("user", "self"))

A_TAG, A_TAG_REMOVED = _anyone("tags"), _anyone("tags_removed")
BAD_PUBLICITY_TAKEN, SOME_DAMAGE = _anyone("bad_publicity"), _anyone("damage")  # `how` is its kind
YOU_GAIN, YOU_GAIN_CLICKS = _you("credits"), _you("clicks")  # "that" is the card that gave them
A_LOSS = _anyone("credits_lost")  # or a payment that a card demands
HOSTED_CREDITS_SPENT = _anyone("funds")  # "that" is the card that they were on
YOU_INSTALL_OR_SPEND_HOSTED = _you("install", "funds")
A_TRACE_SUCCEEDS, YOU_USE = _anyone("traced"), _you("use")

# These come first, so that `prevent` can lower the amount.
DAMAGE_IS_DUE, TAGS_ARE_DUE = _anyone("damage_due"), _anyone("tags_due")
THE_RUN_WOULD_END, A_RUN_WOULD_SUCCEED = _anyone("end_due"), _anyone("success_due")
YOU_WOULD_PAY, ITS_PRICE_IS_DUE = _you("price_due"), _itself("price_due")  # `how` is the purpose
