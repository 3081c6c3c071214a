"""The turn machine that every game shares. `engine.play` is the way in."""
