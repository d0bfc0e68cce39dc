"""What every page is made of: the panel, its host, the theme, pictures and charts, and kept work."""
