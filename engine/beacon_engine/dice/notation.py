"""Reading `2d6+3`, `4d6kh3`, `d%`, `2[d8]` and the pool `3/d8! adv2`."""

import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.patterns import regex


class Die(NamedTuple):
    """`number` dice of one size, of which `keep` count. Only a kept die explodes."""

    number: int
    sides: int
    keep: int
    low: bool = False  # keeps the lowest
    explodes: bool = False


class Term(NamedTuple):
    """`node × times ÷ over`, rounded down."""

    node: "Node"
    times: int = 1
    over: int = 1


class Sum(NamedTuple):
    terms: tuple[Term, ...]


Node: TypeAlias = int | Die | Sum


class Dice(NamedTuple):
    """A parsed dice expression."""

    text: str
    root: Sum
    dice: tuple[Die, ...]
    d20: Die | None  # the die whose natural face matters, and which advantage multiplies
    lowest: float  # infinite where a die explodes
    highest: float
    added: int | None  # to the sum of the dice; None if they are not simply summed

    def can_show(self, total: int) -> bool:
        return self.lowest <= total <= self.highest


_NUMBER = regex(r"[0-9]+")
_POOL = regex(r"([0-9]+)\s*/\s*d([0-9]+)(!?)")
_DIE = regex(r"([0-9]*)(\[)?d([0-9]+|%)(?(2)\])(!?)(?:(kh|kl|dh|dl|k)([0-9]*))?(!?)")
_ADVANTAGE = regex(r",?\s*(adv|dis)(?:antage|advantage)?\s*([0-9]*)")
_SIGNS = str.maketrans("−–×", "--*")
_RARE_SIGNS = str.maketrans("—÷", "-/")


class _Reader:
    def __init__(self, text: str) -> None:
        self.original = text
        self.text = re.sub("[A-Z]", lambda letter: letter[0].lower(), text).translate(_SIGNS)
        self.at = 0
        self.dice: list[Die] = []

    def fail(self, problem: str) -> Refusal:
        """The message marks the place, on one line."""
        before, after = self.original[: self.at], self.original[self.at :]
        place = f"{before[-20:]}▸{after[:20]}"
        return Refusal(f"Bad dice at character {self.at + 1}, `{place}`: {problem}.")

    def peek(self) -> str:
        while self.text[self.at : self.at + 1] == " ":
            self.at += 1
        return self.text[self.at : self.at + 1]

    def integer(self, digits: str) -> int:
        if int(digits) > limits.NUMBER:
            raise self.fail(f"the limit for a number is {limits.NUMBER:,}")
        return int(digits)

    def sum(self, depth: int = 0) -> Sum:
        terms: list[Term] = []
        while (sign := self.peek()) in ("+", "-") or not terms:
            if sign in ("+", "-"):
                self.at += 1
            is_negative = sign == "-"
            if terms and (second := self.peek()) in ("+", "-"):  # `d20+-5`, as a macro writes it
                self.at += 1
                is_negative ^= second == "-"
            term = self.product(depth)
            if is_negative:
                term = Term(Sum((term,)), -1) if term.over > 1 else Term(term.node, -term.times)
            terms.append(term)
        return Sum(tuple(terms))

    def product(self, depth: int) -> Term:
        term = Term(self.atom(depth))
        while (operator := self.peek()) in ("*", "/"):
            self.at += 1
            self.peek()
            start, other = self.at, self.atom(depth)
            if operator == "*" and term.over == 1 and isinstance(other, int):
                term = Term(term.node, term.times * other)
            elif operator == "*" and term.over == 1 and isinstance(term.node, int):
                term = Term(other, term.times * term.node)
            elif operator == "/" and isinstance(other, int) and other:
                term = Term(term.node, term.times, term.over * other)
            else:
                self.at = start
                raise self.fail("multiply by a plain number, then divide by one above 0")
            if max(term.times, term.over) > limits.NUMBER:
                raise self.fail(f"the limit for a number is {limits.NUMBER:,}")
        return term

    def atom(self, depth: int) -> Node:
        if self.peek() == "(":
            if depth == limits.BRACKETS:
                raise self.fail(f"the limit for brackets is {limits.BRACKETS} deep")
            self.at += 1
            inner = self.sum(depth + 1)
            if self.peek() != ")":
                raise self.fail("a `)` is missing")
            self.at += 1
            return inner
        node: Node
        if found := _POOL.match(self.text, self.at):
            node = self.pool(self.integer(found[1]), self.integer(found[2]), bool(found[3]))
        elif found := _DIE.match(self.text, self.at):
            node = self.die(found)
        elif found := _NUMBER.match(self.text, self.at):
            node = self.integer(found[0])
        else:
            raise self.fail("expected a number or dice, such as 2d6+3 or 3/d8!")
        self.at = found.end()
        return node

    def pool(self, rating: int, sides: int, explodes: bool) -> Sum:
        dice = [Die(1, 20, 1, explodes=explodes)]
        if rating:
            dice.append(Die(rating, sides, 1, explodes=explodes))
        return Sum(tuple(Term(self.checked(die)) for die in dice))

    def die(self, found: re.Match[str]) -> Die:
        number = self.integer(found[1] or "1")
        sides = 100 if found[3] == "%" else self.integer(found[3])
        keep, mode = number, found[5]
        if mode:
            named = self.integer(found[6] or "1")
            keep = number - named if mode[0] == "d" else named
            if not 1 <= keep <= number:
                raise self.fail("keep at least one die, and no more than are rolled")
        return self.checked(
            Die(number, sides, keep, mode in ("kl", "dh"), bool(found[4] or found[7]))
        )

    def checked(self, die: Die) -> Die:
        if not 1 <= die.sides <= limits.SIDES:
            raise self.fail(f"a die has from 1 to the limit of {limits.SIDES:,} sides")
        if die.explodes and die.sides == 1:
            raise self.fail("a d1 would explode for ever")
        self.dice.append(die)
        self.count_dice()
        return die

    def count_dice(self, more: int = 0) -> None:
        if sum(die.number for die in self.dice) + more > limits.DICE:
            raise self.fail(f"the limit is {limits.DICE:,} dice a roll")

    def advantage(self) -> int:
        net = 0
        while found := _ADVANTAGE.match(self.text, self.at):
            net += self.integer(found[2] or "1") * (1 if found[1] == "adv" else -1)
            self.count_dice(abs(net))
            if not any(die.sides == 20 and die.number == 1 for die in self.dice):
                raise self.fail("advantage needs a single d20 to add to")
            self.at = found.end()
        return net


def _replace(node: Node, old: Die, new: Die) -> Node:
    if isinstance(node, Sum):
        return Sum(tuple(term._replace(node=_replace(term.node, old, new)) for term in node.terms))
    return new if node is old else node


def _bounds(node: Node) -> tuple[float, float]:
    if isinstance(node, int):
        return node, node
    if isinstance(node, Die):
        return node.keep, float("inf") if node.explodes and node.keep else node.keep * node.sides
    lowest = highest = 0.0
    for term in node.terms:
        ends = [end * term.times if term.times else 0 for end in _bounds(term.node)]
        ends = [end if abs(end) == float("inf") else end // term.over for end in ends]
        lowest, highest = lowest + min(ends), highest + max(ends)
    return lowest, highest


def _added(node: Node) -> int | None:
    if not isinstance(node, Sum):
        return node if isinstance(node, int) else 0
    total = 0
    for inner, times, over in node.terms:
        added = _added(inner)
        if added is None or not (isinstance(inner, int) or times == over == 1):
            return None
        total += added * times // over
    return total


def _scale(node: Node) -> int:
    """An upper bound on a total's size, explosions aside."""
    if isinstance(node, Sum):
        return sum(_scale(term.node) * max(1, abs(term.times)) for term in node.terms)
    return node if isinstance(node, int) else node.keep * node.sides


def with_plain_signs(text: str) -> str:
    """`2d6x2` as `2d6*2`. It is not for `parse_dice` to do, since `4x4` may be a name."""
    return re.sub(r"(?<=[0-9)!])(\s*)[xX](?=\s*[0-9(])", r"\1*", text).translate(_RARE_SIGNS)


def plus(dice: str, bonus: int) -> str:
    return f"{dice}{bonus:+}" if bonus else dice


def edge(advantage: int) -> str:
    """The suffix that gives a d20 this much advantage."""
    return f" adv{advantage}" if advantage > 0 else f" dis{-advantage}" if advantage else ""


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    if len(text) > limits.LINE:
        raise Refusal(f"The limit for dice is {limits.LINE:,} characters.")
    reader = _Reader(text.strip())
    root = reader.sum()
    written = reader.original[: reader.at].strip()
    advantage = reader.advantage()
    if reader.peek():
        raise reader.fail("expected + or -, adv or dis, or the end")
    if _scale(root) > limits.NUMBER:
        raise reader.fail(f"the limit for a total is {limits.NUMBER:,}")
    d20 = next((die for die in reader.dice if die.sides == 20 and die.keep == 1), None)
    dice = reader.dice
    if d20 and advantage:
        net = advantage + (d20.number - 1) * (-1 if d20.low else 1)
        old, d20 = d20, d20._replace(number=1 + abs(net), low=net < 0)
        root = Sum((Term(_replace(root, old, d20)),))
        dice = [d20 if die is old else die for die in dice]
    return Dice(written + edge(advantage), root, tuple(dice), d20, *_bounds(root), _added(root))


def looks_like_dice(word: str) -> bool:
    """Whether a word is a number or dice, and so can be no name."""
    if word[:1].isalpha() and word[0] not in "dD":  # as most names start
        return False
    try:
        parse_dice(word)
    except Refusal:
        return False
    return True
