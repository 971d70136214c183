"""Wind, weather and the fires that they fan."""
