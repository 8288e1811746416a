"""The tools, one module for each family, with schema, description and handler side by side."""
