# Loads the files that files.json lists, and writes what Godot made of each sprite to loaded.json.
extends SceneTree


func _init() -> void:
	var file := File.new()
	file.open("res://files.json", File.READ)
	var paths: Array = parse_json(file.get_as_text())
	var pages := []
	var sprites := []
	for path in paths:
		if path.ends_with(".png"):
			# Only the editor imports images, so each page is registered under its path.
			pages.append(ImageTexture.new())
			pages.back().take_over_path(path)
			continue
		var sprite: AtlasTexture = load(path)
		var region := sprite.region
		sprites.append({
			"file": path,
			"page": sprite.atlas.resource_path,
			"region": [region.position.x, region.position.y, region.size.x, region.size.y],
			"offset": [sprite.margin.position.x, sprite.margin.position.y],
			"size": [sprite.get_width(), sprite.get_height()],
		})
	file.open("res://loaded.json", File.WRITE)
	file.store_string(to_json(sprites))
	file.close()
	quit()
