name: "Pinned"
squares: 24
columns: 6
start: 1
snakes: [[13, 2], [21, 9], [23, 15]]
ladders: [[3, 11], [9, 18]]
