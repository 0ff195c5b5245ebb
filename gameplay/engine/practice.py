"""The skills, and which of them an equation takes."""

from collections.abc import Collection
from enum import StrEnum

from .equation import Equation, Step, is_whole
from .faces import Sign
from .rules import SCHOOL
from .scoring import objection


class Skill(StrEnum):
    ADDING = "adding"
    SUBTRACTING = "subtracting"
    TIMES_TABLES = "times_tables"
    DIVIDING = "dividing"
    BRACKETS = "brackets"
    LEFTOVERS = "leftovers"


SKILL_OF_SIGN = {
    Sign.ADD: Skill.ADDING,
    Sign.SUBTRACT: Skill.SUBTRACTING,
    Sign.MULTIPLY: Skill.TIMES_TABLES,
    Sign.DIVIDE: Skill.DIVIDING,
}


def takes_thought(step: Step) -> bool:
    """Whether a step is real arithmetic. Steps such as × 0, n − n and ÷ 1 need no facts."""
    if not all(map(is_whole, (step.left, step.right, step.result))):
        return False
    if step.sign is Sign.ADD:
        return 0 not in (step.left, step.right)
    if step.sign is Sign.SUBTRACT:
        return step.right not in (0, step.left)
    if step.sign is Sign.MULTIPLY:
        return step.left > 1 and step.right > 1
    return step.right > 1 and step.result > 1


def brackets_matter(equation: Equation) -> bool:
    return equation.regrouped().value != equation.value


def skills_in(equation: Equation) -> set[Skill]:
    if equation.first_step_is_wiped_out or objection(equation, SCHOOL):
        return set()
    skills = {SKILL_OF_SIGN[step.sign] for step in equation.steps if takes_thought(step)}
    if not equation.uses_all_dice:
        skills.add(Skill.LEFTOVERS)
    elif brackets_matter(equation):
        skills.add(Skill.BRACKETS)
    return skills


def skills_with(signs: Collection[Sign]) -> list[Skill]:
    """The skills that suit children whose dice have these signs."""
    missing = {skill for sign, skill in SKILL_OF_SIGN.items() if sign not in signs}
    return [skill for skill in Skill if skill not in missing]
