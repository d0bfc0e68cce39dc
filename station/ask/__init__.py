"""Questions about experiments that are built from menus: their words, their answer, their working and their Python."""
