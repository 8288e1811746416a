"""One desk for each kind of request beyond tasks. Every node hands such a request to its desk."""
