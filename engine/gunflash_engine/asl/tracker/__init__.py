"""`tracking = "counters"`: the rules of smoke, light, wind and dust, for a game whose units are on a real board."""
