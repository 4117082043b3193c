"""The designer of boards: a search on a quick estimate, confirmed by `analyze`."""
