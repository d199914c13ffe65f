"""Areas of a map, and who has entered them."""
