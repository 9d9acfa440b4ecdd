"""Growth functions, Sauer's lemma, generalization bounds and tail probabilities."""
