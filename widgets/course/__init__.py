"""What only the built-in course's own notebooks show. They import it by these paths, so the paths stay."""
