"""Writes the rule reference and the playground. Run `python -m docs.generator` in the checkout.

It is a script and not a plugin, so that MkDocs and Zensical can both build the site.
"""
