"""The manual as a site. `nox -s docs` builds it."""

from pygments.lexers.special import TextLexer
from sphinx.application import Sphinx

project = "snakeladder"
extensions = ["myst_parser", "sphinx.ext.autodoc"]
html_theme = "furo"
html_title = project
html_show_copyright = False

myst_heading_anchors = 3
default_role = "code"
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}
python_use_unqualified_type_names = True


def setup(app: Sphinx) -> None:
    """The samples of board files are fenced by their extensions, of which Pygments lacks two."""
    for extension in ("csv", "txt"):
        app.add_lexer(extension, TextLexer)
