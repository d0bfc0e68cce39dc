"""Questions about draws that are built from menus: their words, their answer, their working and their Python."""
