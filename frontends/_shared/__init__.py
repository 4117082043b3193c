"""What the frontends share: the view of a game, a session, a setup and the runner of jobs."""
