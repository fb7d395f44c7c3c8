"""What people do in a season. Each step does it through the pages, and tells the model."""
