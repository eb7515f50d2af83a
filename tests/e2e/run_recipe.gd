# Runs recipe.gd on a node with a Sprite and an AnimatedSprite, and prints the one's page and size and the other's frames.
extends SceneTree


func _init() -> void:
	quit()
	# Only the editor imports images, so the page is registered under its path.
	var page := ImageTexture.new()
	page.take_over_path("res://art/atlas.png")
	var node: Node = load("res://recipe.gd").new()
	var sprite := Sprite.new()
	sprite.name = "Sprite"
	node.add_child(sprite)
	var moving := AnimatedSprite.new()
	moving.name = "AnimatedSprite"
	node.add_child(moving)
	node.run()
	print(sprite.texture.atlas.resource_path, " ", sprite.texture.get_size())
	for name in [moving.animation, "fire"]:
		var line := "%s %s" % [name, moving.frames.get_animation_speed(name)]
		for i in moving.frames.get_frame_count(name):
			line += " " + moving.frames.get_frame(name, i).resource_path.get_file()
		print(line)
	node.free()
