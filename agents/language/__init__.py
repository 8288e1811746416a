"""Understanding without a model: pure stages from text to typed requests."""
