"""Mistakes with an expected number, an expected value and a spread."""

from fractions import Fraction

from station.ask.slips.kinds import Guesses
from station.ask.slips.reworking import FEW_DRAWS, Reworking
from station.ask.solving import root


def average_slips(work: Reworking) -> Guesses:
    question, solution = work.question, work.solution
    if question.ask == "how_many":
        why = "That is the chance in one trial. Now use it to find how many to expect in all the trials."
        yield "chance_for_number", solution.chance, why
    elif question.ask == "mean":
        yield from _mean(work)
        yield from _cost(work)
    elif question.ask in ("variance", "sd"):
        yield from _spread(work)


def _mean(work: Reworking) -> Guesses:
    question, solution, tries = work.question, work.solution, work.question.tries
    if tries > 1:
        yield "one_trial", solution.mean, "That is for one trial. Now use it to find the total for all the trials."
    if question.repeat:
        what = "tries" if question.repeat.until else "times"
        why = f"That is the chance in one try. Now use it to find how many {what} to expect."
        yield "chance_for_number", solution.chance_once, why
        if question.repeat.until:
            yield "no_last_try", (solution.mean - 1) * tries, "That counts only the misses. The last try counts too."
        return
    chances, event = solution.distribution, question.event[0]
    if event.test in ("count", "total") and len(question.stages) == 1 and work.draws > 1 and not question.given:
        kind = "chance_for_number" if event.test == "count" else "one_trial"
        yield kind, solution.mean / work.draws * tries, "That is for just one of them. Now use it for all of them."
    why = "That is the plain average of the values. They are not equally likely, so multiply each by its chance."
    yield "plain_average", Fraction(sum(chances)) / len(chances) * tries, why
    highest = max(chances.values())
    likeliest = [value for value, chance in chances.items() if chance == highest]
    if len(likeliest) == 1 and tries == 1:
        why = "That is the likeliest value. The expected value is the average in the long run, so every value counts."
        yield "likeliest", Fraction(likeliest[0]), why
    if work.draws == 1 and not question.stages[0].source.is_counted:
        why = "That divides by how many values there are. Once each is multiplied by its chance, just add them."
        yield "shared_out", solution.mean / len(chances) * tries, why


def _cost(work: Reworking) -> Guesses:
    question, payout, mean = work.question, work.question.payout, work.solution.mean
    if not payout or question.event[0].test != "payout" or question.repeat:
        return
    why = "That has the wrong sign. Count what you gain as positive, and what you pay or lose as negative."
    yield "wrong_sign", -mean * question.tries, why
    if payout.price:
        why = "That is what is paid out, on average. The cost has still to come off."
        yield "no_cost", (mean + payout.price) * question.tries, why
        paid = sum(chance for value, chance in work.solution.distribution.items() if value > -payout.price)
        why = "That takes off the cost only when nothing is paid out. The cost is paid every time."
        yield "cost_returned", (mean + payout.price * paid) * question.tries, why


def _spread(work: Reworking) -> Guesses:
    mean, variance, is_sd = work.solution.mean, work.solution.variance, work.question.ask == "sd"
    if is_sd:
        yield "variance_for_sd", variance, "That is the variance. There is one more step to the standard deviation."
    else:
        yield (
            "sd_for_variance",
            root(variance),
            "That is the standard deviation. For the variance, take no square root.",
        )
    yield "mean_for_spread", mean, "That is the mean. The question asks how far the values spread around it."
    if work.draws > FEW_DRAWS or work.question.repeat:  # Then it comes from a formula, with no squares to add up.
        return
    squares = variance + mean**2
    for value, why in (
        (squares, "That leaves out a step. After finding the mean of the squares, take off the square of the mean."),
        (squares - mean, "That takes the mean itself from the mean of the squares. Take off the square of the mean."),
    ):
        if value > 0:
            yield "mean_square", root(value) if is_sd else value, why
