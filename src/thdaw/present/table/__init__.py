"""The table screen: the cards, and all that a seat can do with them."""
