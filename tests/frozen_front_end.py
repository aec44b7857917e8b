"""A small front end, which `.ci/run` freezes with PyInstaller and then runs."""

import hippo_rules

match = hippo_rules.Match.start("hopp", ["Ana", "Zoë"], seed=1).play(0, "bird a")
match = hippo_rules.loads(hippo_rules.dumps(match))
assert "Zoë" in hippo_rules.render.svg(match.view(0), match.names)
assert "Zoë" in hippo_rules.render.text(match.view(0), match.names, "fr")
assert hippo_rules.json_schema("hopp")["$defs"]
print(hippo_rules.render.describe(match.events_at(1)[-1], match.names, "de"))
