"""The desert: sun, haze, dust and Mud (F11)."""
