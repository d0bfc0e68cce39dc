"""Writing a variant as TOML."""

from typing import Any

from station.options import Option

# Omitted keys take their defaults, so half a file is still valid TOML. These two lines give it away.
FIRST_LINE = "# A Station Lab variant. Keep the last line, which shows that the file is whole."
LAST_LINE = "# End of variant."


def write_toml(data: dict[str, Any], options: dict[str, Option]) -> str:
    """A file that spells out every key, with each option's range beside it."""
    import tomlkit

    def item(key: str, value: Any) -> Any:
        if isinstance(value, list):
            return tomlkit.item([item(key, each) for each in value]).multiline(True)
        if isinstance(value, str) and "\n" in value:
            return tomlkit.string(f"\n{value}\n", multiline=True)
        return tomlkit.item(value)

    document = tomlkit.document()
    for key, value in data.items():
        document[key] = item(key, value)
    rules: Any = document["rules"]
    for key in rules:
        rules.item(key).comment(options[key].allowed)
    return f"{FIRST_LINE}\n{tomlkit.dumps(document)}\n{LAST_LINE}\n"
