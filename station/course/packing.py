"""Text that most problem sets repeat. Codes are packed against it, which keeps a hand-in link short.

Every stored code needs it exactly as it is, so it can never change.
"""

_ENGLISH = (
    "A school asks its students whether they walk, cycle or come by bus or train. The two-way table shows the "
    "results of a survey of people in a town: boys and girls, men and women, adults and children. "
    "The Venn diagram shows how many of them play football, tennis, study French or Spanish, have a cat or a dog, "
    "like both, and neither. A factory machine makes parts, and some are faulty or defective. "
    "A screening test for a disease is positive for those who have it, and negative for those who do not have it. "
    "The weather forecast says that it will rain tomorrow, and she is late for school on any day. "
    "The two events are independent, or mutually exclusive. Use a tree diagram. Show your working. "
    "Give your answer as a fraction, a decimal or a percentage. Explain why, in a sentence or two. "
    "Which of these is true? It is more likely, less likely, equally likely, certain or impossible. "
    "What is the standard deviation, the variance, the mean or the expected value of the number? "
    "A game costs to play. You win a prize if you score, and otherwise you lose. Is the game fair? "
    "What is the expected profit for each game, on average, in the long run? A ticket is bought. "
    "A basketball player takes a shot and hits or misses the target each time, until the first "
    "How many times would you expect it to land on heads or tails when a biased coin is tossed or flipped? "
    "A card is dealt from a shuffled deck of 52 cards: an ace, a king, a queen, a heart or a spade. "
    "A spinner has equal sections numbered from 1 to 6. It is spun twice, and the scores are added together. "
    "Two fair six-sided dice are rolled. Find the probability that the total is even, odd, prime or greater than "
    "A box holds sweets, balls and marbles. Three are picked one after the other, with replacement, and put back. "
    "A bag contains red, blue, green, yellow, black and white counters. Two are taken without replacement. "
    "Work out the probability that they are both the same colour, different, exactly one or at least one of them "
    "One student is chosen at random. Given that the second person is not, what is the chance that "
    "What is the probability that the "
)
_DATA = (
    '{"is":"mine","format":1,"lesson":1,"hidden":[],"steps":{},"bag":{},"practice":{}}'
    '"after":{"stop"},"receives":true,"name":"","negated":true,"joiner":"or","stage":1,"stage":2,"numbers":['
    '"test":"nth","test":"same","test":"different","test":"product","test":"difference","test":"highest",'
    '"how":"between","how":"more than","how":"less than","how":"at most","how":"even","how":"multiple",'
    '"repeat":{"until":true,"keep_out":true,"times":10,"test":{"how":"at least","number":3}},'
    '"payout":{"prizes":[{"when":[{"test":"total","number":7}],"amount":"$1"}],"otherwise":"","cost":"£1"},'
    '"event":[{"test":"payout"}],"ask":"mean"}},"ask":"sd","ask":"how_many","tries":100}},'
    '{"kind":"venn","venn":{"circles":["A","B"],"figures":{"total":"","both":"","neither":""},"independent":true}}'
    '{"kind":"table","table":{"rows":["Yes","No"],"columns":[""],"cells":[["","",""],["","",""]],"headings":['
    '{"source":{"kind":"chances","chances":{"":"0.5","":"rest"}}},{"source":{"kind":"spinner","items":{'
    '{"source":{"kind":"cards"}},{"source":{"kind":"coins"}},{"source":{"kind":"dice","sides":4},"draws":2}],'
    '{"sort":"written","story":"Explain "},{"sort":"choice","story":"Which ","choices":["",""],"answer":"A",'
    '"slips":[{"answer":"","why":"That is the "}],"hint":"","working":""},'
    '{"sort":"typed","story":"","answer":"","kind":"number","kind":"chance","also":[""]},'
    "{total} {draws:words} {draws:Words} {asked} {times} {tries} {cost:money} {prize:money} :percent} :decimal} {red} "
    '"vary":{"draws":{"low":"2","high":"4"},"":{"low":"10%","high":"30%","step":"5%"}},'
    '{"is":"set","format":1,"id":"","title":"Probability homework","intro":"","problems":[{"sort":"ask","story":"A '
    '?","question":{"stages":[{"source":{"kind":"bag","items":{"red":3,"blue":5,"green":2}},"draws":2,'
    '"replacement":true}],"event":[{"how":"at least","number":2,"what":"red"}],"given":[{"what":""}]}},{"sort":"ask",'
)
COMMON_TEXT = (_ENGLISH + _DATA).encode()
