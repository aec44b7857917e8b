"""Show a game to people: boards as text or SVG, and sentences for events and refusals.

All of it works from views and events, so it cannot show what a seat may not see.
"""

from hippo_rules.render.boards import svg, text
from hippo_rules.render.sentences import describe
from hippo_rules.render.wording import LANGUAGES

__all__ = ["LANGUAGES", "describe", "svg", "text"]
