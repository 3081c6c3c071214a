"""What a Megaverse fight has besides turns and blows. The rulebook lists them."""
