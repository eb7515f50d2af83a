atlas.png: \
  art/bar.png \
  art/walk_1.png \
  art/walk_2.png \
  art
art/bar.png:
art/walk_1.png:
art/walk_2.png:
art:
