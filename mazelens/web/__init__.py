"""The page that `mazelens serve` shows. docs/web.md describes it and its parts."""
