"""Each scene is a situation in which certain laws hold. It says who plays each role in them."""
