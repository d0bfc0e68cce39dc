"""The usual mistakes, each under a lasting name."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

# Each kind and its title. The most telling come first: where two give one number, the first is named.
KINDS = {
    "reversed": "Turning “given” the wrong way round",
    "and_for_given": "Finding “and” in place of “given”",
    "ignored_given": "Ignoring what is given",
    "base_rate": "Ignoring how common each cause is",
    "wide_top": "Dividing by what is given, with every case still on top",
    "which_one": "Reading “at least one” as “the first”",
    "put_back": "Putting back what stays out",
    "kept_out": "Keeping out what goes back",
    "overlap_twice": "Counting the overlap twice",
    "added_tries": "Adding up the tries for “at least one”",
    "added": "Adding in place of multiplying",
    "boundary": "Getting the boundary wrong",
    "not_prime": "Mistaking which numbers are prime",
    "complement": "Finding the chance of the opposite",
    "one_order": "Forgetting the other orders",
    "any_order": "Counting orders that do not fit",
    "one_match": "Looking for a match with just one",
    "no_cost": "Forgetting the cost",
    "plain_average": "Averaging the values without their chances",
    "variance_for_sd": "Giving the variance for the standard deviation",
    "sd_for_variance": "Giving the standard deviation for the variance",
    "mean_square": "Not taking off the square of the mean",
    "chance_for_number": "Giving the chance for the expected number",
    "one_trial": "Answering for one try only",
    "no_last_try": "Leaving out the try that succeeds",
    "extra_miss": "Counting one miss too many",
    "no_misses": "Leaving out the misses",
    "exactly": "Mixing up “exactly” with “at least” or “at most”",
    "pooled": "Tipping the bags together",
    "no_weights": "Adding the branches without the chance of reaching each",
    "one_way": "Counting only one of the ways",
    "top_only": "Lowering the top but not the bottom",
    "bottom_only": "Lowering the bottom but not the top",
    "independent": "Multiplying chances that are not independent",
    "and_or": "Mixing up “and” with “or”",
    "wrong_region": "Taking the wrong part of a Venn diagram",
    "equally_likely": "Taking outcomes as equally likely",
    "not_dependent": "Ignoring that a stage depends on the one before",
    "wrong_opposite": "Taking “all” as the opposite of “at least one”",
    "one_part": "Answering only one part of the question",
    "odds": "Comparing a part with the rest, and not with the whole",
    "cost_returned": "Taking off the cost only after a loss",
    "wrong_sign": "Mixing up a gain with a loss",
    "likeliest": "Giving the likeliest value for the expected value",
    "shared_out": "Dividing an expected value by the number of values",
    "mean_for_spread": "Giving the mean for the spread",
}
# Ask finds none of these, but lessons and typed problems name them.
OTHER_KINDS = {
    "count_for_share": "Going by how many there are, and not by their share",
    "whole_gap": "Handing over the whole gap, where half would make it fair",
    "overdue": "Thinking that past tries change the next",
    "exclusive": "Taking “independent” to mean “never together”",
    "how_known": "Ignoring how a fact came to be known",
    "sure_prize": "Counting a prize as if it were certain",
    "mean_as_usual": "Taking the mean for the middle, or for what usually happens",
    "no_luck": "Leaving no room for luck",
    "share_for_chance": "Giving a sample's share for the chance of that sample",
    "margin": "Mistaking what the margin of error is",
    "no_root": "Forgetting that noise shrinks with the square root of the sample",
    "gaps": "Not adding up every gap as a distance",
    "raw_gap": "Not measuring a difference against its noise",
    "two_noises": "Not adding the squares of two standard errors",
}
ADDING = ("overlap_twice", "added_tries", "added", "no_weights")  # Only these lead anyone to a chance of 1 or more.


class FoundSlip(NamedTuple):
    value: Fraction
    why: str
    kind: str


# Each is a kind, a value and a sentence. The value is None where it could not be worked out.
Guesses = Iterator[tuple[str, Fraction | None, str]]
