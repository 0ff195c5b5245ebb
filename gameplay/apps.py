from importlib import import_module
from pkgutil import iter_modules

from django.apps import AppConfig

from gameplay import formats


class GameplayConfig(AppConfig):
    name = "gameplay"

    def ready(self) -> None:
        # Actions need the models, which are not loaded before this.
        from classroom.actions.classes import class_archived, class_brought_back
        from classroom.actions.students import students_left
        from gameplay.actions.class_game.playing import take_out_leavers
        from gameplay.actions.ended_classes import when_archived, when_brought_back
        from gameplay.actions.versus.leavers import clear_seats

        class_archived.connect(when_archived)
        class_brought_back.connect(when_brought_back)
        students_left.connect(take_out_leavers)
        students_left.connect(clear_seats)
        for module in iter_modules(formats.__path__):
            import_module(f"{formats.__name__}.{module.name}")
