"""Drops the ball of a scene for three seconds and prints the world's hash, then kicks the ball."""

import sys

import weft

with weft.App(*sys.argv[1:]) as app:
    ball = app.find("ball")
    app.step(180)
    print(f"{app.hash():016x}")

    rest = app.get(ball, "transform.Position")["y"]
    app.set(ball, "physics.Body", {"mass": 2})
    app.physics.kick(entity=ball, y=600)
    app.step(5)
    print("it rises:", app.get(ball, "transform.Position")["y"] > rest)
