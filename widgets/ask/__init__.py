"""The Ask page: a question built from menus, tried, counted and answered."""
