"""How stored plans are going, and repairs to them."""
