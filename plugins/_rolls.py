"""What the rules about rolls share."""

from snakeladder import State


def earns_another(state: State) -> bool:
    """Whether the roll being played is one die's top face, or several dice all alike."""
    faces = state.faces
    return len(set(faces)) == 1 and (len(faces) > 1 or faces[0] == state.rolling.faces)
