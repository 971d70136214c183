"""What is known of a game of Infinity: its troopers, its clouds and the order that is open."""
