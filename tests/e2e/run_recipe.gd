# Runs recipe.gd on a node with a Sprite, and prints that sprite's page and size.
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
	node.run()
	print(sprite.texture.atlas.resource_path, " ", sprite.texture.get_size())
	node.free()
