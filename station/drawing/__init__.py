"""Pictures with no widget: for pages, the projector, worksheets and notebooks alike."""
