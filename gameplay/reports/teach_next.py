"""The skill that most students keep missing, from their latest weeks of play."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from django.db.models import Count, Q

from classroom.history import class_list
from classroom.models import Classroom, User
from gameplay.engine.diagnosis import Slip
from gameplay.engine.focus import Focus
from gameplay.engine.practice import SKILL_OF_SIGN, Skill
from gameplay.models import Assignment
from gameplay.models.turns import RIGHT_BY_SKILL
from gameplay.names import SKILL_NAMES

from .figures import ACCURACY, counted_by
from .mistakes import Mistake, commonest_mistakes
from .scope import Scope
from .standing import standings
from .weak_skills import weak_skills_by_student

# Older mistakes may have been mended since.
RECENT = timedelta(weeks=4)
# Until half of those who played have this many first answers, silence is not good news.
ENOUGH_ANSWERS = 5


@dataclass(frozen=True)
class Need:
    skill: Skill
    students: list[User]
    mistakes: int

    @property
    def name(self) -> str:
        return str(SKILL_NAMES[self.skill])


@dataclass(frozen=True)
class Advice:
    """With no `need`, either all is well or there is too little evidence to tell."""

    first_day: date | None = None
    last_day: date | None = None
    answers: int = 0
    enough_evidence: bool = False
    need: Need | None = None
    mistake: Mistake | None = None
    runner_up: Need | None = None
    # Those in need who have practice of the skill to finish, by that practice.
    practising: dict[Assignment, list[User]] = field(default_factory=dict)
    # The rest of those in need.
    to_assign: list[User] = field(default_factory=list)
    # What the button assigns.
    focus: Focus | None = None


def _missed(skill: Skill, path: str = "") -> Q:
    missed = Q((path + RIGHT_BY_SKILL[skill], False))
    if skill in SKILL_OF_SIGN.values():
        # Doing the steps in the wrong order calls for brackets, not for either sign.
        missed &= Q((path + RIGHT_BY_SKILL[Skill.BRACKETS], None))
    return missed


def teach_next(scope: Scope) -> Advice:
    """For gameplay/reports/_teach_next.html. The scope must name a class."""
    assert scope.classroom is not None
    span = scope.days_played()
    if span is None:
        return Advice()
    first_day = max(span[0], span[1] - RECENT + timedelta(days=1))
    recent = replace(scope, first_day=first_day)
    students = {student.pk: student for student in class_list(scope.classroom, scope.ended_at)}
    counts = {
        "checked": ACCURACY["checked"],
        **{f"missed_{skill}": Count("pk", filter=_missed(skill)) for skill in Skill},
    }
    rows = {row["student"]: row for row in counted_by(recent.turns().values("student"), counts)}
    played = {student: rows[pk] for pk, student in students.items() if pk in rows}
    answers = [row["checked"] for row in played.values()]
    enough = bool(answers) and 2 * sum(n >= ENOUGH_ANSWERS for n in answers) >= len(answers)
    advice = Advice(first_day, span[1], sum(answers), enough)

    weak = weak_skills_by_student(recent.turns())
    needs = [need for skill in Skill if (need := _need(skill, played, weak)).students]
    if not needs:
        return advice
    need, *later = sorted(needs, key=_priority)
    theirs = recent.attempts().filter(
        _missed(need.skill, "turn__"), turn__student__in=need.students
    )
    mistake = next(iter(commonest_mistakes(theirs)), None)
    focus = _focus(need, mistake)
    still_here = [student for student in need.students if not students[student.pk].has_left]
    to_do = practice_to_do(scope.classroom, str(focus), still_here)
    practising: dict[Assignment, list[User]] = {}
    for student, practice in to_do.items():
        practising.setdefault(practice, []).append(student)
    return replace(
        advice,
        need=need,
        mistake=mistake,
        focus=focus,
        runner_up=later[0] if later else None,
        practising=practising,
        to_assign=[student for student in still_here if student not in to_do],
    )


def _focus(need: Need, mistake: Mistake | None) -> Focus:
    """A skill's own hands leave room for every slip but one: they have no × 0, and no × 1."""
    if mistake and mistake.example.slip == Slip.ZERO_OR_ONE:
        return Focus(mistake=Slip.ZERO_OR_ONE)
    return Focus(skill=need.skill)


def _priority(need: Need) -> tuple[int, bool, int]:
    """Between groups of one size, arithmetic comes before a rule of the game."""
    return -len(need.students), need.skill is Skill.LEFTOVERS, -need.mistakes


def _need(skill: Skill, played: dict[User, dict[str, int]], weak: dict[int, set[str]]) -> Need:
    students = [student for student in played if skill in weak.get(student.pk, ())]
    return Need(skill, students, sum(played[student][f"missed_{skill}"] for student in students))


def practice_to_do(
    classroom: Classroom, skill: str, students: list[User]
) -> dict[User, Assignment]:
    """For each of these students who has practice of this skill to finish, the newest such."""
    practice = list(classroom.assignments.open().filter(skill=skill).order_by("pk"))
    found = standings(practice, [student.pk for student in students])
    return {
        student: assignment
        for student in students
        for assignment in practice
        if (standing := found[assignment.pk].get(student.pk)) and not standing.finished
    }
