"""Work that the browser keeps, so that a reload loses nothing."""
