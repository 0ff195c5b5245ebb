"""What a teacher reads of a class game: what to play for, who is there, and what came of it."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, QuerySet, Sum
from django.utils import timezone

from classroom.models import Classroom, User
from gameplay.engine.class_game import mistake_in
from gameplay.engine.equation import Step
from gameplay.engine.facts import ALL_FACTS, Fact, fact_in
from gameplay.engine.focus import Focus
from gameplay.engine.judging import Answer, Outcome
from gameplay.engine.learning import often_missed
from gameplay.engine.practice import SKILL_OF_SIGN
from gameplay.engine.stars import MOST_STARS
from gameplay.models import ClassGame, ClassGameAnswer, ClassGamePlayer
from gameplay.models.class_game import TEAMS, Team
from gameplay.reports.figures import Share
from gameplay.reports.learning import knowledge_of_each
from gameplay.reports.school_days import today_in

FACTS_TO_PLAY_FOR = 5
STEPS_TO_TEACH = 3


def most_missed_facts(classroom: Classroom) -> list[Fact]:
    """Return the facts that most children often miss.

    Ties go to those that most missed last time.
    """
    often: Counter[Fact] = Counter()
    lately: Counter[Fact] = Counter()
    today = today_in(classroom).toordinal()
    for knowledge in knowledge_of_each(classroom.students().values_list("pk", flat=True)).values():
        often.update(often_missed(knowledge, today))
        lately.update(fact for fact in ALL_FACTS if knowledge.memory(fact).just_missed)
    missed = sorted(often + lately, key=lambda fact: (-often[fact], -lately[fact], fact))
    return missed[:FACTS_TO_PLAY_FOR]


@dataclass(frozen=True)
class Attendance:
    answered: list[ClassGamePlayer]
    thinking: list[ClassGamePlayer]

    @classmethod
    def of(cls, game: ClassGame) -> "Attendance":
        """Find who has answered this hand, and who is thinking.

        A signed-out student is not waited for.
        """
        players = game.players.filter(removed=False).select_related("student")
        now, found = timezone.now(), cls([], [])
        for player in players.order_by("student__sort_name", "pk"):
            student = player.student
            if player.last_answered == game.hand_number:
                found.answered.append(player)
            elif student is None or (student.signed_in_until or now) > now:
                found.thinking.append(player)
        return found

    @property
    def everyone(self) -> list[ClassGamePlayer]:
        return sorted(self.answered + self.thinking, key=lambda player: player.pk)

    def missing_from(self, classroom: Classroom) -> list[User]:
        here = [player.student_id for player in self.everyone if player.student_id]
        return list(classroom.students().exclude(pk__in=here))


def _revealed(game: ClassGame) -> QuerySet[ClassGameAnswer]:
    revealed = ClassGameAnswer.objects.filter(player__class_game=game, stars__isnull=False)
    return revealed.order_by("pk")


def answers_shown(game: ClassGame) -> list[Answer]:
    """Return the answers to the hand that is showing, without names.

    It is empty before the reveal.
    """
    sent = _revealed(game).filter(hand_number=game.hand_number)
    return [each.read(game.rule_set) for each in sent]


@dataclass(frozen=True)
class TeamScore:
    team: Team
    stars: int
    players: int

    @property
    def stars_each(self) -> float:
        """The team's stars for each player, which is fair to teams of different sizes."""
        return self.stars / self.players if self.players else 0


def team_scores(game: ClassGame) -> list[TeamScore]:
    if not game.team_count:
        return []
    rows = game.players.filter(removed=False).values_list("team_number")
    counted = rows.annotate(Sum("answers__stars", default=0), Count("pk", distinct=True))
    found = {team: (stars, players) for team, stars, players in counted}
    return [TeamScore(TEAMS[team], *found.get(team, (0, 0))) for team in range(game.team_count)]


@dataclass(frozen=True)
class Summary:
    answers: int
    # As in a report, right arithmetic in an equation that does not count is left out.
    accuracy: Share
    best: int
    # The steps that most children got wrong, each with how many did.
    missed: list[tuple[Step, int]]
    # Practice for those steps, and the IDs of the students who missed any of them.
    focus: Focus | None
    students: list[int]


def summary_of(game: ClassGame) -> Summary:
    sent, right, wrong = list(_revealed(game).select_related("player")), 0, 0
    missed_by: dict[Step, set[ClassGamePlayer]] = defaultdict(set)
    for each in sent:
        hand = game.hand_numbered(each.hand_number)
        mistake = mistake_in(hand, each.read(game.rule_set), game.rule_set)
        if mistake is None or mistake.outcome is Outcome.WRONG_TOTAL:
            right += 1
        elif mistake.outcome is Outcome.WRONG_VALUE:
            wrong += 1
            if isinstance(mistake.about, Step):
                missed_by[mistake.about].add(each.player)
    steps = sorted(missed_by, key=lambda step: -len(missed_by[step]))[:STEPS_TO_TEACH]
    focus, practised = _practice_for(steps)
    students = {player.student_id for step in practised for player in missed_by[step]}
    return Summary(
        answers=len(sent),
        accuracy=Share(right, right + wrong),
        best=sum(each.stars == MOST_STARS for each in sent),
        missed=[(step, len(missed_by[step])) for step in steps],
        focus=focus,
        students=sorted(filter(None, students)),
    )


def _practice_for(steps: list[Step]) -> tuple[Focus | None, list[Step]]:
    """Choose practice for these missed steps, and return it with the steps that it covers.

    It is the facts among them or, if there are none, the first step's sign.
    """
    if facts := {step: fact for step in steps if (fact := fact_in(step))}:
        return Focus.of_facts(facts.values()), list(facts)
    if not steps:
        return None, []
    sign = steps[0].sign
    return Focus(skill=SKILL_OF_SIGN[sign]), [step for step in steps if step.sign is sign]
