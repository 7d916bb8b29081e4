"""What is generated from all pages together: navigation, overviews, sheets and the API."""
