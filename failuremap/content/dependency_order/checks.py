"""Packages and their order. Each entry gives the five variants of one check."""

CASES: dict[str, list[tuple[object, ...]]] = {
    "simple chain": [
        ({"app": ["web"], "web": ["log"]}, "app", ["log", "web", "app"]),
        ({"ui": ["font"], "game": ["ui"]}, "game", ["font", "ui", "game"]),
        ({"a": ["b"], "b": ["c"], "c": ["d"]}, "b", ["d", "c", "b"]),
        ({"bot": ["net"], "net": []}, "bot", ["net", "bot"]),
        ({"z": ["y"], "y": ["x"], "x": ["w"]}, "z", ["w", "x", "y", "z"]),
    ],
    "separate branches": [
        ({"app": ["web", "db"], "web": ["tls"]}, "app", ["tls", "web", "db", "app"]),
        ({"game": ["ui", "ai"], "ai": ["map"]}, "game", ["ui", "map", "ai", "game"]),
        ({"a": ["d", "c", "b"]}, "a", ["d", "c", "b", "a"]),
        ({"bot": ["net", "cli"], "net": ["dns"]}, "bot", ["dns", "net", "cli", "bot"]),
        ({"z": ["x", "y"], "x": ["w"], "y": ["v"]}, "z", ["w", "x", "v", "y", "z"]),
    ],
    "small application": [
        ({"app": ["web", "log"], "web": ["log"]}, "app", ["log", "web", "app"]),
        ({"game": ["gfx", "ui"], "ui": ["gfx"]}, "game", ["gfx", "ui", "game"]),
        ({"a": ["b", "c"], "b": ["d"], "c": ["d"]}, "a", ["d", "b", "c", "a"]),
        ({"bot": ["net", "dns"], "net": ["dns"]}, "bot", ["dns", "net", "bot"]),
        ({"z": ["y"], "y": ["x", "w"], "w": ["x"]}, "z", ["x", "w", "y", "z"]),
    ],
    "back to the target": [
        ({"app": ["web"], "web": ["app"]}, "app", "cycle"),
        ({"game": ["game"]}, "game", "cycle"),
        ({"a": ["b"], "b": ["c"], "c": ["a"]}, "a", "cycle"),
        ({"bot": ["cli", "net"], "net": ["bot"]}, "bot", "cycle"),
        ({"z": ["y"], "y": ["x", "z"]}, "z", "cycle"),
    ],
    "libraries that need each other": [
        ({"app": ["web"], "web": ["tls"], "tls": ["web"]}, "app", "cycle"),
        ({"game": ["ui"], "ui": ["font"], "font": ["ui"]}, "game", "cycle"),
        ({"a": ["b"], "b": ["c"], "c": ["d"], "d": ["b"]}, "a", "cycle"),
        ({"bot": ["net", "dns"], "net": ["dns"], "dns": ["net"]}, "bot", "cycle"),
        ({"z": ["w", "y"], "y": ["x"], "x": ["y"]}, "z", "cycle"),
    ],
    "tangle in unused packages": [
        ({"app": ["log"], "x": ["y"], "y": ["x"]}, "app", ["log", "app"]),
        ({"old": ["old"], "game": ["ui"]}, "game", ["ui", "game"]),
        ({"a": ["b", "c"], "b": ["a"]}, "c", ["c"]),
        ({"bot": [], "net": ["bot", "net"]}, "bot", ["bot"]),
        ({"z": ["y"], "x": ["w", "y"], "w": ["x"]}, "z", ["y", "z"]),
    ],
    "package that needs nothing": [
        ({}, "app", ["app"]),
        ({"game": []}, "game", ["game"]),
        ({"a": ["b"]}, "b", ["b"]),
        ({"net": ["dns"]}, "bot", ["bot"]),
        ({"z": [], "y": []}, "y", ["y"]),
    ],
}

VARIANTS = [[(label, *rows[variant]) for label, rows in CASES.items()] for variant in range(5)]
