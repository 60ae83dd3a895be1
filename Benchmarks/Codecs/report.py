"""Tables for the terminal and the docs, and the chart."""

from collections.abc import Mapping

Figures = Mapping[str, float]


def table(title: str, rows: Mapping[str, Figures]) -> str:
    """In Markdown, aligned so that it also reads well as it is."""
    cells = [[title, *next(iter(rows.values()))]]
    cells += [[label, *map(figure, figures.values())] for label, figures in rows.items()]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = [[label.ljust(first), *map(str.rjust, rest, widths)] for label, *rest in cells]
    lines.insert(1, ["-" * first, *("-" * (width - 1) + ":" for width in widths)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def figure(value: float) -> str:
    return (
        f"{value:,.0f}" if isinstance(value, int) or value >= 100 else f"{value:.{1 if value >= 10 else 2}f}"
    )


def chart(title: str, panels: Mapping[str, Figures]) -> str:
    """An SVG of horizontal bars, each panel on a linear scale of its own from zero."""
    parts = [f'<text x="16" y="28" font-size="16" font-weight="bold">{title}</text>']
    y = 36
    for heading, figures in panels.items():
        y += 28
        parts.append(f'<text x="16" y="{y}" font-weight="bold">{heading}</text>')
        for name, value in figures.items():
            y += 22
            width = 440 * value / max(figures.values())
            colour = "#0b6bcb" if name.startswith(("WireFormat", "protobuf")) else "#98a2ad"
            parts += [
                f'<text x="170" y="{y}" text-anchor="end">{name}</text>',
                f'<rect x="180" y="{y - 12}" width="{width:.1f}" height="15" fill="{colour}"/>',
                f'<text x="{186 + width:.1f}" y="{y}">{figure(value)}</text>',
            ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 700 {y + 20}" width="700" role="img"'
            ' font-family="sans-serif" font-size="13" fill="#1c2430">',
            f"<title>{title}</title>",
            '<rect width="100%" height="100%" fill="white"/>',
            *parts,
            "</svg>\n",
        ]
    )
