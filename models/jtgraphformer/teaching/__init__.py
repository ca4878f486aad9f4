"""Adding actions to a trained model from a few examples, with its body frozen."""
