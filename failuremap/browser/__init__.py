"""The browser edition: `site` builds it, and the rest runs in its kernel."""
