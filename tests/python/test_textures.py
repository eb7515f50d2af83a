import random
import unittest

import numpy as np
from snugpack import Answer, Atlas, Cache, Error


def area_of(texture, layer, rect):
    return texture[layer, rect.y:rect.y + rect.h, rect.x:rect.x + rect.w]


def run_plan(atlas, texture, plan):
    target = texture if plan.in_place else np.zeros((plan.layers, plan.height, plan.width), np.uint64)
    for move in plan.moves:
        area_of(target, move.target_layer, move.target)[:] = area_of(texture, move.source_layer, move.source)
    atlas.commit()
    return target


class AtlasTest(unittest.TestCase):
    def test_items_keep_their_pixels_through_every_kind_of_plan(self):
        chance, atlas, held = random.Random(1), Atlas(64, 64, padding=1), set()
        texture = np.zeros((1, 64, 64), np.uint64)
        limits = {"max_width": 128, "max_height": 128, "max_layers": 16}
        for step in range(400):
            size = chance.randint(1, 30), chance.randint(1, 30)
            if not (item := atlas.add(*size)):
                texture = run_plan(atlas, texture, atlas.plan_room(*size, **limits))
                item = atlas.add(*size)
            area_of(texture, item.layer, item.rect)[:] = item.handle
            held.add(item.handle)
            if step % 2:
                held.remove(gone := chance.choice(sorted(held)))
                self.assertEqual((atlas.remove(gone), atlas.remove(gone), atlas.get(gone)), (True, False, None))
            if step % 50 == 0:
                texture = run_plan(atlas, texture, atlas.plan_repack(**limits) if step % 100 else atlas.plan_defragment(2000))
        self.assertEqual(({item.handle for item in atlas.items()}, len(atlas)), (held, len(held)))
        self.assertEqual((atlas.layers, atlas.height, atlas.width), texture.shape)
        for item in atlas.items():
            self.assertEqual(set(area_of(texture, item.layer, item.rect).flat), {item.handle})

    def test_it_turns_aligns_grows_and_clears(self):
        atlas = Atlas(8, 32, rotate=True, alignment=8)
        self.assertEqual(atlas.add(30, 5)[1:], ((0, 0, 5, 30), 0, True))
        self.assertEqual((atlas.add(1, 1), atlas.plan_room(8, 8)), (None, None))
        atlas.grow(16, 32)
        self.assertEqual((atlas.add(2, 5).rect.x, atlas.occupancy), (8, 160 / 512))
        atlas.clear()
        self.assertEqual((len(atlas), atlas.width), (0, 16))

    def test_misuse_raises(self):
        atlas = Atlas(8, 8)
        atlas.plan_repack()
        atlas.drop_plan()
        for call in atlas.commit, lambda: atlas.grow(4, 4), lambda: atlas.add(-1, 1), lambda: Atlas(0, 8), lambda: Cache(8, 8, layers=257):
            self.assertRaises(Error, call)


class CacheTest(unittest.TestCase):
    def test_a_hit_shows_its_own_pixels_and_evictions_are_listed(self):
        chance, cache, held = random.Random(2), Cache(64, 64, layers=2, track_evictions=True), set()
        texture = np.zeros((2, 64, 64), int)
        for frame in range(200):
            images = [(key, 5 + key % 13, 5 + key % 7) for key in chance.sample(range(frame, frame + 40), 12)]
            lookups = cache.get_all(images) if frame % 2 else [cache.get(*image) for image in images]
            held -= {item.key for item in cache.take_evicted()}
            for (key, _, _), found in zip(images, lookups):
                if found.needs_upload:
                    area_of(texture, found.layer, found.rect)[:] = key
                    held.add(key)
                self.assertEqual(set(area_of(texture, found.layer, found.rect).flat), {key})
            self.assertEqual(({item.key for item in cache.items()}, len(cache)), (held, len(held)))
            cache.next_frame()
        stats = cache.stats()
        self.assertEqual(stats.hits + stats.uploads, 2400)
        self.assertGreater(min(stats.hits, stats.evictions), 100)

    def test_each_refusal_has_its_answer(self):
        cache = Cache(16, 16)
        self.assertEqual([cache.get(*image).answer for image in ((1, 16, 16), (1, 16, 16), (2, 4, 4), (3, 17, 1))],
                         [Answer.MISS, Answer.HIT, Answer.FULL, Answer.TOO_LARGE])
        cache = Cache(16, 16, upload_budget=16)
        self.assertTrue(cache.get(1, 4, 4))
        self.assertEqual((bool(found := cache.get(2, 4, 4)), found), (False, (Answer.DEFERRED, None, 0)))
        self.assertRaisesRegex(Error, "track_evictions", cache.take_evicted)

    def test_a_pinned_key_stays_until_it_is_invalidated(self):
        cache, key = Cache(16, 16), 2**64 - 1
        cache.get(key, 16, 16)
        self.assertEqual((cache.pin(key), cache.pin(5)), (True, False))
        cache.next_frame()
        self.assertEqual((cache.get(1, 4, 4).answer, cache.peek(key)), (Answer.FULL, (key, (0, 0, 16, 16), 0, 1, True)))
        cache.grow(16, 16, layers=2)
        self.assertEqual(cache.get(1, 4, 4).layer, 1)
        self.assertEqual((cache.unpin(key), cache.invalidate(key), cache.peek(key)), (True, True, None))
        cache.clear()
        self.assertEqual((len(cache), cache.occupancy), (0, 0))
