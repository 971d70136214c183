"""The state of a game of LaserGrenadiers."""
