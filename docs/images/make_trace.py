"""Takes the README's picture from the demo: python docs/images/make_trace.py DEMO_WORKSPACE"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from browsers import chromium
from live import serving

with serving(sys.argv[1]) as live, chromium() as browser:
    page = browser.new_page(viewport={"width": 1280, "height": 1200}, device_scale_factor=1.25)
    page.goto(live.url + "trace?seed=railroads&size=7&period=1975")
    page.evaluate("document.fonts.ready")
    box = page.locator(".explorer").bounding_box()
    clip = {"x": 0, "y": 0, "width": 1280, "height": box["y"] + box["height"] + 16}
    page.screenshot(path=Path(__file__).with_name("trace.png"), clip=clip)
