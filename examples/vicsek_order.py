#!/usr/bin/env python3
"""Plots the Vicsek model's order against its noise, from a sweep's table. docs/rules.md has the command."""
import csv
import statistics
import sys

LEFT, BOTTOM, WIDTH, HEIGHT = 55, 215, 400, 200


def orders(rows: list[dict[str, str]]) -> list[tuple[float, float]]:
    """Each noise with its polarisation, averaged over the seeds and the second half of the steps."""
    last_step = max(int(row['step']) for row in rows)
    samples: dict[float, list[float]] = {}
    for row in rows:
        if int(row['step']) > last_step / 2:
            samples.setdefault(float(row['parameters.noise']), []).append(float(row['polarisation']))
    return sorted((noise, statistics.fmean(values)) for noise, values in samples.items())


def label(x: float, y: float, text: object) -> str:
    return f'<text x="{x:g}" y="{y:g}">{text}</text>'


def main() -> None:
    rows = [row for row in csv.DictReader(sys.stdin) if row['status'] == 'ok']
    points = [(LEFT + WIDTH * noise, BOTTOM - HEIGHT * order) for noise, order in orders(rows)]
    print('<svg xmlns="http://www.w3.org/2000/svg" width="480" height="260" font-family="sans-serif"'
          ' font-size="12" text-anchor="middle">\n<rect width="480" height="260" fill="white"/>')
    print(f'<path d="M{LEFT} {BOTTOM - HEIGHT}V{BOTTOM}h{WIDTH}" fill="none" stroke="grey"/>')
    for tick in (0, 0.2, 0.4, 0.6, 0.8, 1):
        print(label(LEFT + WIDTH * tick, BOTTOM + 16, tick), label(LEFT - 14, BOTTOM - HEIGHT * tick + 4, tick))
    print(label(LEFT + WIDTH / 2, BOTTOM + 36, 'noise'))
    print('<g transform="rotate(-90)">', label(HEIGHT / 2 - BOTTOM, 18, 'order'), '</g>')
    print('<polyline fill="none" stroke="steelblue" stroke-width="2" points="'
          + ' '.join(f'{x:.1f},{y:.1f}' for x, y in points) + '"/>\n</svg>')


if __name__ == '__main__':
    main()
