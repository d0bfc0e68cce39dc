"""Where released names are now.

A row gives the module that holds most of the old one, then the rest as `old=module`, `old=:new` or `old=module:new`.
"""

MOVED = {
    **{f"station.{name}": f"station.core.{name}" for name in ("bots", "frozen", "game", "house_rule", "playout")},
    **{f"station.{name}": f"station.core.{name}" for name in ("rng", "scoring", "search", "variant")},
    **{f"station.course.counts_{name}": f"station.course.counts.{name}" for name in ("across", "down", "fit", "words")},
    **{f"widgets.{name}": f"widgets.frame.{name}" for name in ("catch_up", "markup", "panel", "source", "theme")},
    **{f"widgets.drawing.{name}": f"widgets.frame.{name}" for name in ("canvas", "pieces", "scene")},
    "widgets.workbench.clickable": "widgets.frame.clickable",
    "station.analysis.estimates": "station.chance.estimates",
    "station.analysis.plan": "station.analysis.plan check_count=station.released.retired",
    "station.analysis.tables": "station.formats.tables",
    "station.bags": "station.chance.draws bag_variant=station.escape.bag draws=station.escape.bag",
    "station.circle.board": "station.circle.board Board=:CircleBoard",
    "station.circle.step": "station.circle.step Step=:CircleStep",
    "station.course.counts_grid": "station.course.counts.grid Grid=:CellGrid "
    "workbook_grids=station.course.counts.workbook",
    "station.course.counts_table": "station.course.counts.table Batch=:CountedBag",
    "station.course.plan": "station.course.lessons Plan=:LessonPlan STANDARDS_NOTE=station.course.lesson_plan",
    "station.design.rulings": "station.released.retired Ruling=station.core.registry",
    "station.distribution": "station.chance.distribution",
    "station.escape.board": "station.escape.board Board=:EscapeBoard",
    "station.escape.step": "station.escape.step Step=:EscapeStep",
    "station.events": "station.chance.events Condition=:Event burning=station.escape collapsed=station.escape",
    "station.files": "station.formats.files write_text=station.formats.writing",
    "station.kernel.calling": "station.kernel.calling playout_points=station.kernel.playouts",
    "station.options": "station.core.options Table=:OptionTable first_problem=station.formats.checking",
    "station.protocol": "station.core.protocol Event=:LogEntry",
    "station.records": "station.core.records FORMAT=station.formats.records",
    "station.resources": "station.formats.resources",
    "station.serve.app": "station.serve.app TeacherLink=station.serve.plain",
    "station.serve.network": "station.serve.network is_loopback=station.formats.links",
    "station.variant_file": "station.core.loading GAMES=station.released.retired",
    "station.variant_text": "station.formats.variant_file",
    "widgets.charts": "widgets.frame.matplotlib_charts Chart=widgets.frame.charts",
    "widgets.compiling": "widgets.retired",
    "widgets.course.beats": "widgets.course.standard_steps",
    "widgets.course.forms": "widgets.course.forms prose=widgets.frame.stack",
    "widgets.course.keeping": "widgets.course.saved_views Kept=:SavedView",
    "widgets.course.repeats": (
        "widgets.course.repeats CHUNK_SECONDS=widgets.frame.trials REDRAW_SECONDS=widgets.frame.trials"
        " Rates=widgets.course.rates Histogram=widgets.course.histogram"
    ),
    "widgets.drawing": "widgets.frame",
    "widgets.drawing.levels": "widgets.games.circle.drawing",
    "widgets.drawing.station": "widgets.games.escape.drawing",
    "widgets.files": "widgets.frame.files",
    "widgets.keeper": "widgets.frame.autosave Keeper=:Autosave page_is_open=widgets.retired",
    "widgets.links": "widgets.retired NavBar=widgets.frame.navbar",
    "widgets.table.looks": "widgets.retired Look=:GameViews LOOKS=:VIEWS move_label=widgets.table.side",
    "widgets.table.odds": "widgets.games.escape.odds circle_odds=widgets.games.circle.odds",
    "widgets.table.sitting": "widgets.table.seating Sitting=:Seating",
    "widgets.table.table": "widgets.table.table Board=widgets.table.board",
    "widgets.tour": "widgets.table.tour",
    "widgets.views.base": (
        "widgets.views.chance_view View=:ChanceView as_condition=:as_event check_number=widgets.retired "
        "FRAMES=widgets.frame.trials"
    ),
    "widgets.workbench.controls": "widgets.workbench.controls BagMixer=widgets.games.escape.bag_mixer",
    "widgets.workbench.desk": "widgets.workbench.design_history Desk=:DesignHistory",
    "widgets.workbench.heat": "widgets.retired shade=widgets.games.cards",
    "widgets.workbench.kit": "widgets.retired",
    "widgets.workbench.layout_editor": "widgets.games.escape.editor",
    "widgets.workbench.level_editor": "widgets.games.circle.editor",
    "widgets.workbench.runs": "widgets.workbench.runs fill_seats=station.analysis.plan",
}

# A function or a class, an argument's released name, and its name now.
ARGUMENTS = {
    "widgets.table.setup": ["Setup sitting seating"],
    "widgets.table.side": ["prompt_html sitting seating", "log_html sitting seating"],
    "widgets.table.winning": ["Winning sitting seating"],
    "widgets.workbench.designer": ["Designer desk history"],
}
