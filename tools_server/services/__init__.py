"""Clients for the outside services. Nothing that these send back is trusted."""
