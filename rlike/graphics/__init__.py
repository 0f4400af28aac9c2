"""R's base plots and diagnostic panels, drawn with matplotlib."""

__all__: list[str] = []
