from itertools import combinations

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from rotorwash.maps.labels import Label, write_labels


def test_a_crowd_is_named_clear_of_its_symbols_with_a_line_to_each_label_that_stands_off():
    figure = FigureCanvasAgg(Figure((10, 10))).figure
    axes = figure.add_subplot(xlim=(0, 15), ylim=(0, 15))
    places_km = [(7 + 0.3 * (each % 4), 7 + 0.3 * (each // 4)) for each in range(12)]
    axes.plot(*zip(*places_km, strict=True), "D")
    figure.draw_without_rendering()
    write_labels(axes, [Label(f"Launcher {x:.1f} {y:.1f}", (1000 * x, 1000 * y)) for x, y in places_km])
    boxes = [text.get_window_extent() for text in axes.texts if text.get_text()]
    assert len(boxes) == len(places_km)
    assert not any(box.count_contains(axes.transData.transform(places_km)) for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert any(text.arrow_patch for text in axes.texts)
