"""What Python does once, while the site is built. Every page then starts from the memory that this leaves."""

import gc
import random
import sys
from importlib import import_module

import ipywidgets

import widgets
from station.course.glossary import with_words_marked
from widgets.frame import markup
from widgets.lesson.desk import usual_bags

# What most lessons import. In the memory a module is about twice the download that it is as a file.
MODULES = ("widgets.browser.packs", "widgets.browser.tab", "station.course.lessons.shared")
VIEWS = ("LessonPlayer", "Stage", "Rates", "ByHand", "Chances", "WorkItOut")


def warm_up() -> str:
    """Returns the names of the modules that are now loaded. It makes no widget, and opens no notebook."""
    sys.dont_write_bytecode = True
    for name in MODULES:
        import_module(name)
    for name in VIEWS:
        getattr(widgets, name)
    # traitlets reads four deprecated attributes of every new class of widget, and each warning walks the stack.
    ipywidgets.widgets.widget.deprecation = lambda *_, **__: None
    usual_bags()
    with_words_marked(markup.markdown("Their **patterns** are compiled\n\n- on *first* use."))
    sys.path_importer_cache.clear()
    gc.collect()
    if sum(type(each) is random.Random for each in gc.get_objects()) > 1:  # One is `random`'s own: see `wake_up`.
        raise RuntimeError("A module keeps a Random of its own, which would give every student the same numbers.")
    gc.freeze()
    gc.set_threshold(50_000)  # Imports make many objects and little garbage.
    return " ".join(sys.modules)


def wake_up() -> None:
    """The first thing that runs in a browser."""
    random.seed()
