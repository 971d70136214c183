"""LaserGrenadiers: smoke and chemical weapons."""
