"""A package, so that these tests share one browser and it closes after the last of them."""
