"""Pictures of the games: scenes of plain shapes, shown on a canvas or as SVG."""
