import pickle
import random
import signal
import threading
import unittest

import numpy as np
from snugpack import Error, Placement, arrange_mosaic, pack


def random_sizes(count, seed=0):
    chance = random.Random(seed)
    return [(chance.randint(1, 60), chance.randint(1, 60)) for _ in range(count)]


def cover_counts(pages, places, gap=0):
    """How many of the places, each a page and a rectangle, cover each pixel."""
    counts = [np.zeros((h + gap, w + gap), int) for w, h in pages]
    for page, (x, y, w, h) in places:
        assert x >= 0 and y >= 0 and x + w <= pages[page][0] and y + h <= pages[page][1]
        counts[page][y:y + h + gap, x:x + w + gap] += 1
    return np.concatenate([page.ravel() for page in counts])


class Pack(unittest.TestCase):
    def packed(self, sizes, **options):
        layout = pack(sizes, **options)
        places = [(at.page, (at.x, at.y, *size[::-1 if at.rotated else 1])) for size, at in zip(sizes, layout.placements, strict=True)]
        self.assertEqual(cover_counts(layout.pages, places, options.get("gap", 0)).max(), 1)
        self.assertAlmostEqual(layout.waste, 1 - sum(w * h for w, h in sizes) / sum(w * h for w, h in layout.pages))
        return layout

    def test_layouts_are_valid(self):
        for seed in range(20):
            self.packed(random_sizes(5 + 9 * seed, seed), rotate=seed % 2 == 0, gap=seed % 3, max_width=200, max_height=150, seed=seed)

    def test_each_rule_for_pages_has_its_effect(self):
        for options, pages in (({"max_aspect": 0}, [(30, 10)]), ({"border": 2}, [(34, 14)]), ({"multiple": 4}, [(32, 12)]),
                               ({"power_of_two": True}, [(32, 16)]), ({"square": True}, [(30, 30)]), ({"width": 50}, [(50, 10)]),
                               ({"height": 50}, [(30, 50)]), ({"max_width": 20, "rotate": True}, [(10, 30)])):
            self.assertEqual(self.packed([(30, 10)], **{"max_aspect": 0} | options).pages, pages, options)

    def test_rules_for_items(self):
        layout = self.packed([(30, 10), (10, 30), (5, 5), (5, 5)], max_width=20, rotatable=np.array([1, 0, 0, 0]), groups=[0, 0, 1, 1],
                             pins={2: Placement(3, 4, page=1)})
        self.assertEqual([at.rotated for at in layout.placements], [True, False, False, False])
        self.assertEqual((layout.placements[2], layout.placements[3].page), ((3, 4, 1, False), 1))

    def test_what_has_no_room_is_left_out(self):
        layout = pack([(8, 8)] * 3, width=16, height=8, max_pages=1)
        self.assertEqual((layout.left_out_count, sorted(at.page for at in layout.placements)), (1, [-1, 0, 0]))

    def test_a_proof_comes_with_its_bounds(self):
        layout = self.packed([(side, side) for side in range(1, 7)], effort="optimal", max_aspect=0)
        self.assertEqual((layout.proved_optimal, layout.lower_bound_pages, layout.lower_bound_area), (True, 1, 99))

    def test_any_form_of_the_sizes_and_any_thread_count_give_one_layout(self):
        sizes = random_sizes(200)
        arrays = [np.array(sizes, kind) for kind in ("u1", ">i4", "i8")] + [np.array(sizes).T.copy().T]
        for same in *arrays, list(arrays[0]), iter(sizes), map(list, sizes):
            self.assertEqual(pack(same, threads=3), pack(sizes))
        self.assertEqual(pack([]).placements, [])

    def test_a_layout_and_an_error_can_cross_to_another_process(self):
        layout = pack(random_sizes(3))
        self.assertEqual(pickle.loads(pickle.dumps(layout)).pages[0].w, layout.pages[0][0])
        self.assertEqual(pickle.loads(pickle.dumps(Error("bad", 4))).item, 4)

    def test_a_bad_size_is_named(self):
        for size, words in (((1.5, 2), "integer, not 1.5"), ((1, 2, 3), r"not \(1, 2, 3\)"), (7, "not 7"), ("12", "not '1'"),
                            ({"w": 1, "h": 2}, "width and a height"), ((-1, 2), "negative"), ((2**32 + 1, 1), "over 1048576"),
                            ((1, 10**30), "over 1048576"), ((-10**30, 1), "negative")):
            with self.assertRaisesRegex(Error, f"^item 1: .*{words}") as raised:
                pack([(1, 1), size])
            self.assertEqual(raised.exception.item, 1)

    def test_a_bad_option_is_named(self):
        for options, words in (({"effort": "max"}, 'fast, default, best, optimal, not "max"'), ({"gap": -1}, "gap"),
                               ({"groups": [1]}, "groups has 1 values for 2"), ({"rotatable": []}, "rotatable has 0"),
                               ({"pins": {2: Placement(0, 0)}}, "pin")):
            with self.assertRaisesRegex(Error, words):
                pack([(1, 1)] * 2, **options)


class LongSearch(unittest.TestCase):
    def search(self, **options):
        return pack(random_sizes(300), effort="best", time_limit=10**6, **options)

    def test_progress_can_stop_it(self):
        shares = []
        layout = self.search(progress=lambda done: shares.append(done) if len(shares) < 3 else False)
        self.assertEqual((layout.stopped_early, len(layout.placements), len(shares)), (True, 300, 3))

    def test_an_exception_in_progress_comes_out(self):
        with self.assertRaises(ZeroDivisionError):
            self.search(progress=lambda done: 1 / 0)

    def test_another_thread_runs_meanwhile_and_can_interrupt_it(self):
        """Otherwise the search goes on until the suite's time limit."""
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        self.assertRaises(KeyboardInterrupt, self.search)


class Mosaic(unittest.TestCase):
    photos = [(400, 300), (300, 400), (320, 180)] * 8

    def test_photos_cover_the_pages(self):
        mosaic = arrange_mosaic(self.photos, width=320, height=200, per_page=8)
        counts = cover_counts([(320, 200)] * mosaic.page_count, [(tile.page, tile.place) for tile in mosaic.tiles])
        self.assertEqual((mosaic.page_count, set(counts), mosaic.coverage), (3, {1}, 1))

    def test_the_fits_cut_nothing_or_keep_the_sizes(self):
        self.assertEqual([tile.crop[2:] for tile in arrange_mosaic(self.photos, fit="scale", gap=4).tiles], self.photos)
        self.assertEqual([tile.place[2:] for tile in arrange_mosaic(np.array(self.photos), fit="none").tiles], self.photos)

    def test_order_copies_and_screens(self):
        pages = [tile.page for tile in arrange_mosaic(self.photos, per_page=4, keep_order=True).tiles]
        self.assertEqual(pages, sorted(pages))
        first, second, *_ = arrange_mosaic([(800, 900)] * 4, per_page=2, subjects=[1, 1, 2, 2]).tiles
        self.assertNotEqual(first.page, second.page)
        screens = [(0, 0, 800, 600), (800, 100, 400, 300)]
        self.assertEqual([tuple(tile.place) for tile in arrange_mosaic([(400, 300)] * 2, screens=screens).tiles], screens)
        with self.assertRaisesRegex(Error, "one number for each size"):
            arrange_mosaic(self.photos, subjects=[1])

    def test_an_empty_photo_is_named(self):
        with self.assertRaisesRegex(Error, "^item 1: "):
            arrange_mosaic([(4, 3), (0, 3)])
