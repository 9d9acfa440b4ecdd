"""Fresh inputs for every run, so that nothing can be tuned to them."""

import math
import random

import vcexplorer as vc


def placed(layout, size):
    if layout == "grid":
        side = math.ceil(math.sqrt(size))
        return vc.Points([((1 + i % side) / 2, (1 + i // side) / 2) for i in range(size)])
    if layout == "collinear":
        return vc.Points([((i + 1) / 10, (2 * i + 3) / 10) for i in range(size)])
    if layout == "circle":
        angles = [2 * math.pi * (i + random.random() / 4) / size for i in range(size)]
        return vc.Points([(round(3 * math.cos(a), 2), round(3 * math.sin(a), 2)) for a in angles])
    places = {"scattered": 2, "3 decimals": 3, "17 digits": 17}[layout]
    reach = 10 if layout == "3 decimals" else 4
    return vc.Points([[round(random.uniform(-reach, reach), places) or 1 for _ in "xy"] for _ in range(size)])


def titled(name, options):
    return " ".join([f"`{name}`", *(f"{key}={value}" for key, value in options.items())])
