"""The events of LaserGrenadiers."""
