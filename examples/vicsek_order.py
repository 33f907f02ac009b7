#!/usr/bin/env python3
"""Plots the Vicsek model's order parameter against its noise: vicsek_order.py THRONG > plot.svg"""
import csv
import math
import subprocess
import sys

AGENTS, STEPS, EVERY = 2000, 1000, 100
LEFT, BOTTOM, WIDTH, HEIGHT = 55, 215, 400, 200


def order_at(throng, noise):
    """The length of the mean heading, averaged over the second half of a run."""
    text = subprocess.run(
        [throng, 'run', 'vicsek', f'--agents={AGENTS}', f'--steps={STEPS}', f'--set=parameters.noise={noise}',
         '--trajectory=-', f'--every={EVERY}', '--columns=vx,vz'], check=True, capture_output=True, text=True).stdout
    totals = {}
    for row in csv.DictReader(text.splitlines()):
        if int(row['step']) > STEPS / 2:
            velocity = complex(float(row['vx']), float(row['vz']))
            totals[row['step']] = totals.get(row['step'], 0) + velocity / abs(velocity)
    return math.fsum(map(abs, totals.values())) / len(totals) / AGENTS


def label(x, y, text):
    return f'<text x="{x:g}" y="{y:g}">{text}</text>'


def main():
    points = [(LEFT + WIDTH * i / 16, BOTTOM - HEIGHT * order_at(sys.argv[1], i / 16)) for i in range(17)]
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
