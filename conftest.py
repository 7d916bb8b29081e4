"""Let pytest collect the Markdown pages as tests."""

pytest_plugins = ["solutions.site.pytest_plugin"]
