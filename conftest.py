"""Let pytest collect Markdown pages as tests."""
