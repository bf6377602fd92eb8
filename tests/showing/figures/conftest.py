"""Reading a figure back from its SVG."""

import re

import numpy as np
import pytest
from lxml import html


class Drawing:
    """One SVG, read as a student would: by its marks and its tick labels."""

    def __init__(self, element):
        self.element = element
        self.alt = element.get("aria-label")

    def texts(self, role=None):
        found = self.element.find_class(role) if role else self.element.iter("text")
        return [text.text_content().replace("\xa0", " ") for text in found]

    def tones(self, role):
        return [
            re.search(r"--rw-([a-z-]+)", mark.get("style"))[1]
            for mark in self.element.find_class(role)
        ]

    def lines(self, role):
        """Each line's corners, in pixels."""
        return [
            np.array(re.findall(r"-?[\d.]+", line), float).reshape(-1, 2)
            for group in self.element.find_class(role)
            for path in group
            for line in path.get("d").split("M")[1:]
        ]

    def dots(self, role="points"):
        """Each marker's centre, in pixels."""
        return np.array(
            [
                re.findall(r"[\d.]+", dot.get("transform") or f"{dot.get('cx')} {dot.get('cy')}")
                for group in self.element.find_class(role)
                for dot in group
            ],
            float,
        )

    def values(self, pixels):
        """Pixels as the values that the ticks say they are."""
        across, down = [], []
        for tick in self.element.find_class("tick"):
            mark, text = tick
            x, y = re.findall(r"[\d.]+", mark.get("transform") or mark.get("d"))[:2]
            reading = float(text.text.replace("−", "-"))
            if "middle" in text.get("style"):
                across.append((float(x), reading))
            else:
                down.append((float(y), reading))
        x, y = (np.polyfit(*np.transpose(ticks), 1) for ticks in (across, down))
        return np.column_stack([np.polyval(x, pixels[:, 0]), np.polyval(y, pixels[:, 1])])


@pytest.fixture(scope="session")
def read():
    """`read(figure)`: its drawings."""
    return lambda figure: [Drawing(svg) for svg in html.fromstring(str(figure)).iter("svg")]
