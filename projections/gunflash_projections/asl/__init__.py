"""Advanced Squad Leader: hex geometry, the map, and a projection for each topic."""
