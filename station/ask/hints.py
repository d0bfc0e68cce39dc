"""A hint for any question. It names a first step, and gives no figure away."""

from station.ask.conditions import MEASURES
from station.ask.given_chances import is_the_rest
from station.ask.question import SUMMARIES, ChanceQuestion
from station.ask.repeats import Repeat
from station.ask.slips.reworking import FEW_DRAWS, is_at_least_one
from station.ask.solving import Solution

FROM_NONE = "Find the chance that it never happens. You want the opposite of that."
EVERY_ORDER = "Find the chance of one order that fits. Then count the orders in which it could happen."


def hint_for(solution: Solution) -> str:
    question = solution.question
    if question.ask in SUMMARIES:
        steps = [_summary(question)]
    elif question.repeat:
        steps = [_repeated(question, question.repeat)]
    else:
        steps = [_given(question) if question.given else _chance(question)]
    if question.given_words and (question.repeat or question.ask in SUMMARIES):
        steps.append("Keep only the cases that fit what you are told.")
    if question.ask == "how_many" or (question.ask == "mean" and question.tries > 1):
        steps.append("Last, multiply by the number of trials.")
    return " ".join(filter(None, [_filling_in(question), *steps]))


def _filling_in(question: ChanceQuestion) -> str:
    """What must be worked out before anything is drawn."""
    first, *others = question.scopes[0].sources
    if first.venn:
        return "Draw a Venn diagram, and fill in each part of it."
    if first.table and min(len(first.table.rows), len(first.table.columns)) > 1:
        is_full = all(cell.strip() not in ("", "?") for line in first.table.cells[:-1] for cell in line[:-1])
        return "" if is_full else "Put the figures in a table, and use the totals to fill its gaps."
    left = any(is_the_rest(typed) or typed.strip()[-1].isalpha() for typed in first.chances.values())
    if left and len(first.chances) > 2 and not others:
        return "All the chances together make a whole, so find any that is missing."
    return ""


def _summary(question: ChanceQuestion) -> str:
    repeat, event, stage = question.repeat, question.event[0], question.stages[0]
    is_mean, root = question.ask == "mean", " Then take the square root." if question.ask == "sd" else ""
    if repeat and repeat.keep_out and is_mean:
        return "The ones that you are waiting for cut the others into groups. On average, the groups are the same size."
    if repeat and repeat.is_endless:
        if is_mean:
            return "Find the chance on one try. How many tries does it take for that chance to add up to a whole?"
        return f"With a chance p on each try, the variance is the chance of a miss, divided by p squared.{root}"
    counts_tries = event.test == "count" and len(question.stages) == 1 and stage.draws > 1 and not repeat
    if not question.given_words and ((repeat and not repeat.until) or (counts_tries and (stage.put_back or is_mean))):
        if is_mean:
            return "Find the chance on one try, and multiply by the number of tries."
        return f"For the variance, multiply the number of tries by the chance of a success and that of a miss.{root}"
    is_game = event.test == "payout" and not repeat
    table = f"List each {'amount that can be won' if is_game else 'value'} with its chance."
    if question.ask == "distribution":
        return f"{table} Check that the chances make a whole."
    if not is_mean:
        return f"{table} Find the mean of the squares, and take off the square of the mean.{root}"
    cost = " Remember the cost." if is_game and question.payout and question.payout.price else ""
    return f"{table} Multiply each by its chance, and add.{cost}"


def _repeated(question: ChanceQuestion, repeat: Repeat) -> str:
    how = repeat.test.how
    if not repeat.until:
        then = FROM_NONE if is_at_least_one(repeat.test) else EVERY_ORDER
        return f"Start with the chance in a single try. {then}"
    change = " Nothing goes back, so the chances change." if repeat.keep_out else ""
    if how in ("at least", "at most", "more than", "less than"):
        return f"A long wait means that all the early tries miss. Find the chance of that run of misses.{change}"
    return f"Every try before the last must miss, and the last must succeed. Multiply those chances.{change}"


def _given(question: ChanceQuestion) -> str:
    if any(stage.after or stage.receives for stage in question.stages):
        return "Draw a tree, and find each path that fits what you are told. What share of their chance do you want?"
    return f"Keep only the cases where {question.given_words}. What share of those do you want?"


def _chance(question: ChanceQuestion) -> str:
    event, stages, draws = question.event, question.stages, question.scopes[0].most
    first, alone = event[0], len(event) == 1
    if draws == 1:
        return _one_draw(question)
    change = (
        " Nothing goes back, so the chances change."
        if any(not each.put_back and each.draws > 1 for each in stages)
        else ""
    )
    if alone and first.test == "count" and is_at_least_one(first) and question.scopes[first.stage].most > 1:
        return f"Find the chance that there is none. At least one is the opposite of that.{change}"
    if any(stage.after or stage.receives for stage in stages):
        return "Draw a tree, with a branch for each way that it can start. Multiply along each path that fits, and add."
    if alone and first.test == "different" and draws > 2:
        rest = " You want the opposite of that." if first.negated else ""
        return f"Take them one at a time, and find the chance that each is unlike all those before it.{rest}"
    if alone and first.test in ("highest", "lowest") and draws > 2:
        side = "at or below" if first.test == "highest" else "at or above"
        return f"It is easier to find the chance that every number is {side} a value. Do that, and compare two values."
    if any(each.test in MEASURES and question.scopes[each.stage].most > 1 for each in question.conditions):
        if draws == 2 and all(source.is_counted for source in question.scopes[0].sources):
            twice = " The same one cannot be taken twice." if change else ""
            return f"Draw a grid, with one along the top and one down the side. Mark the squares that fit.{twice}"
        return f"List the sets of numbers that fit, and remember the orders in which each can come.{change}"
    if alone and first.test == "same" and draws > 2:
        return f"Find the chance that they are all of one particular kind. Then add up over the kinds.{change}"
    if all(each.joiner == "and" for each in event[1:]) and all(each.stage or each.test == "nth" for each in event):
        return f"Find the chance of each part in turn. For one thing and then another, multiply.{change}"
    if draws < FEW_DRAWS or len(stages) > 1:
        return f"Draw a tree. Multiply along each path that fits, and add those up.{change}"
    if not stages[0].put_back and not any(each.test == "nth" for each in event):
        return "Count the groups that could be chosen. Then count the groups that fit, a kind at a time."
    return EVERY_ORDER + ("" if first.how == "exactly" else " Do that for each count that fits, and add.")


def _one_draw(question: ChanceQuestion) -> str:
    source = question.stages[0].source
    once = " Take care not to count any twice." if any(each.joiner == "or" for each in question.event[1:]) else ""
    if source.is_counted:
        return f"How many fit, and how many are there in all?{once}"
    return f"Which results fit? You want their chance, all together.{once}"
